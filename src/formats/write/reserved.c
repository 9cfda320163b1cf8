/* A word that ends in * stands for all that start with it. One that ends in + also stands for its
 * float and long double forms, with f and l. One that ends in ~ stands for itself in any case. */
#include "formats/write/reserved.h"

#include "base/text.h"

#include <string.h>
#include <strings.h>

/* The look-up's own variables, and the keywords and types of C and C++. */
static const char c_words[] =
    "u x i main NULL std linux unix alignas alignof and and_eq asm auto bitand bitor bool break "
    "case catch char class compl concept const const_cast constexpr consteval constinit "
    "continue co_await co_return co_yield decltype default delete do double dynamic_cast else "
    "enum explicit export extern false float for friend goto if inline int long mutable "
    "namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
    "register reinterpret_cast requires restrict return short signed sizeof static "
    "static_assert static_cast struct switch template this thread_local throw true try typedef "
    "typeid typename typeof union unsigned using virtual void volatile while xor xor_eq wchar_t "
    "char8_t char16_t char32_t size_t int8* int16* int32* int64* intmax_t intptr_t int_* uint* "
    "INT* UINT* SIZE_MAX abs free index time exit printf puts";

/* Compilers know many of these functions even if no header declares them. */
static const char c_maths[] =
    "acos+ acosh+ asin+ asinh+ atan+ atan2+ atanh+ cbrt+ ceil+ copysign+ cos+ cosh+ drem+ erf+ "
    "erfc+ exp+ exp10+ exp2+ expm1+ fabs+ fdim+ finite+ floor+ fma+ fmax+ fmin+ fmod+ frexp+ "
    "gamma+ hypot+ ilogb+ isinf+ isnan+ j0+ j1+ jn+ ldexp+ lgamma+ llrint+ llround+ log+ log10+ "
    "log1p+ log2+ logb+ lrint+ lround+ modf+ nan+ nearbyint+ nextafter+ nexttoward+ pow+ pow10+ "
    "remainder+ remquo+ rint+ round+ roundeven+ scalb+ scalbln+ scalbn+ signbit+ significand+ "
    "sin+ sincos+ sinh+ sqrt+ tan+ tanh+ tgamma+ trunc+ y0+ y1+ yn+ cabs+ cacos+ cacosh+ carg+ "
    "casin+ casinh+ catan+ catanh+ ccos+ ccosh+ cexp+ cimag+ clog+ conj+ cpow+ cproj+ creal+ "
    "csin+ csinh+ csqrt+ ctan+ ctanh+";

/* The rest of the standard library that a game is likely to include. */
static const char c_library[] =
    "abort aligned_alloc alloca assert atexit atof atoi atol atoll bcmp bcopy bsearch bzero "
    "calloc clock complex ctime difftime div errno execl execle execlp execv execve execvp "
    "fclose feof ferror fflush ffs fgetc fgets fopen fork fpclassify fprintf fputc fputs fread "
    "fscanf fseek ftell fwrite getc getchar getenv gettext gmtime imaxabs isalnum isalpha "
    "isascii isblank iscntrl isdigit isfinite isgraph isgreater isless islower isnormal isprint "
    "ispunct isspace isupper isxdigit labs ldiv llabs localtime malloc memchr memcmp memcpy "
    "memmove memset mktime offsetof perror putc putchar qsort raise rand random realloc remove "
    "rename rewind rindex scanf signal snprintf sprintf srand sscanf stderr stdin stdout stpcpy "
    "strcasecmp strcat strchr strcmp strcpy strcspn strdup strerror strftime strlen strncat "
    "strncmp strncpy strndup strnlen strpbrk strrchr strspn strstr strtod strtof strtok strtol "
    "strtoul system toascii tolower toupper vfprintf vprintf vsnprintf vsprintf ptrdiff_t EOF "
    "FILE NAN INFINITY HUGE_VAL M_E M_PI RAND_MAX PTRDIFF_M* PTRDIFF_WIDTH SIG_ATOMIC_* "
    "SIZE_WIDTH WCHAR_M* WCHAR_WIDTH WINT_M* WINT_WIDTH";

/* The keywords and built-in functions that GLSL and HLSL share. */
static const char shader_words[] =
    "u x i main min max clamp floor asm attribute bool break case cast centroid class const "
    "continue default discard do double else enum extern false float for goto half if in inline "
    "inout int interface long namespace noperspective out packed precise public return sample "
    "shared short sizeof static struct switch template this true typedef uint uniform union "
    "unsigned using void volatile while abs cos cross distance dot exp length log normalize pow "
    "reflect round sign sin smoothstep sqrt step tan sampler* texture* acos all any asin atan "
    "ceil cosh degrees determinant exp2 faceforward fma frexp fwidth isinf isnan ldexp log2 "
    "modf radians refract sinh tanh transpose trunc defined";

/* A prefix such as gl is here alone too, because _at is added to it. */
static const char glsl_words[] =
    "gl GL gl_* GL_* mix fract mod active atomic_uint buffer coherent common external filter fixed "
    "flat highp input invariant layout lowp mediump noinline output partition patch precision "
    "readonly resource restrict smooth subroutine superp varying writeonly vec* ivec* uvec* "
    "bvec* dvec* fvec* hvec* mat2* mat3* mat4* dmat* image* iimage* uimage* isampler* usampler* "
    "acosh asinh atanh inversesqrt inverse roundEven equal notEqual not lessThan lessThanEqual "
    "greaterThan greaterThanEqual matrixCompMult outerProduct dFdx* dFdy* fwidthCoarse "
    "fwidthFine ftransform noise1 noise2 noise3 noise4 shadow1D* shadow2D* texelFetch* "
    "floatBitsTo* intBitsToFloat uintBitsToFloat packUnorm* packSnorm* packHalf* packDouble* "
    "unpackUnorm* unpackSnorm* unpackHalf* unpackDouble* bitCount bitfield* findLSB findMSB "
    "uaddCarry usubBorrow umulExtended imulExtended interpolateAt* atomicAdd atomicAnd "
    "atomicCompSwap atomicCounter* atomicExchange atomicMax atomicMin atomicOr atomicXor "
    "barrier memoryBarrier* groupMemoryBarrier EmitVertex EmitStreamVertex EndPrimitive "
    "EndStreamPrimitive allInvocations* anyInvocation subpassInput* subpassLoad row_major webgl "
    "webgl_*";

/* LÖVE declares these around every shader. */
static const char love_words[] =
    "love love_* LOVE_* number Image ArrayImage CubeImage VolumeImage Texel MainTex effect "
    "position VERTEX PIXEL VertexPosition VertexTexCoord VertexColor VaryingTexCoord "
    "VaryingColor ConstantColor TransformMatrix ProjectionMatrix TransformProjectionMatrix "
    "NormalMatrix gammaCorrectColor* unGammaCorrectColor* gammaToLinear* linearToGamma* LOVE";

/* HLSL's own keywords, types and intrinsics. */
static const char hlsl_words[] =
    "lerp saturate frac mul auto catch cbuffer char column_major compile delete dword explicit "
    "export friend groupshared line lineadj linear matrix mutable new nointerpolation NULL "
    "operator packoffset pass point private protected register row_major signed snorm string "
    "tbuffer technique throw triangle triangleadj try typename unorm vector virtual Buffer "
    "Texture* Sampler* RW* float* half* double* bool* int1* int2* int3* int4* uint* min1* abort "
    "asdouble asfloat asint asuint clip countbits ddx ddx_coarse ddx_fine ddy ddy_coarse "
    "ddy_fine dst errorf f16tof32 f32tof16 firstbithigh firstbitlow fmod isfinite lit log10 mad "
    "msad4 noise printf rcp reversebits rsqrt sincos tex1D* tex2D* tex3D* texCUBE* Interlocked* "
    "AllMemoryBarrier* DeviceMemoryBarrier* GroupMemoryBarrier* EvaluateAttribute* "
    "GetRenderTarget* WaveActive* WavePrefix* WaveRead* WaveGet* WaveIsFirstLane QuadRead* "
    "D3DCOLORtoUBYTE4 AppendStructuredBuffer ConsumeStructuredBuffer StructuredBuffer "
    "ByteAddressBuffer ConstantBuffer InputPatch OutputPatch PointStream LineStream "
    "TriangleStream BlendState DepthStencilState RasterizerState PixelShader VertexShader "
    "const_cast dynamic_cast reinterpret_cast static_cast globallycoherent technique10 "
    "technique11";

/* The class's own members, the names that it uses, and the keywords of C#. */
static const char csharp_words[] =
    "Create Create_* Duration AnimationCurve Keyframe WrapMode UnityEngine System var curve "
    "abstract as base bool break byte case catch char checked class const continue decimal "
    "default delegate do double else enum event explicit extern false finally fixed float for "
    "foreach goto if implicit in int interface internal is lock long namespace new null object "
    "operator out override params private protected public readonly ref return sbyte sealed "
    "short sizeof stackalloc static string struct switch this throw true try typeof uint ulong "
    "unchecked unsafe ushort using virtual void volatile while";

const char *const reserved_in_c[] = {c_words, c_maths, c_library, NULL};
const char *const reserved_in_glsl[] = {shader_words, glsl_words, love_words, NULL};
const char *const reserved_in_hlsl[] = {shader_words, hlsl_words, NULL};
const char *const reserved_in_csharp[] = {csharp_words, NULL};
const char *const reserved_in_unreal[] = {"None~", NULL};

static bool stands_for(const char *word, const char *name) {
    size_t stem = strlen(word) - 1;
    switch (word[stem]) {
    case '*':
        return strncmp(name, word, stem) == 0;
    case '+':
        return strncmp(name, word, stem) == 0 &&
               (!name[stem] || (strchr("fl", name[stem]) && !name[stem + 1]));
    case '~':
        return strncasecmp(name, word, stem) == 0 && !name[stem];
    default:
        return strcmp(name, word) == 0;
    }
}

bool is_reserved(const char *const *reserved, const char *name) {
    for (; reserved && *reserved; reserved++) {
        Words words = split(*reserved, ' ');
        for (size_t i = 0; i < words.count; i++) {
            if (stands_for(words.items[i], name)) {
                return true;
            }
        }
    }
    return false;
}
