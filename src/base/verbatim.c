#include "base/verbatim.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

/* UTF-16 goes by the name UCS-2, which every libc has built in: glibc loads "UTF-16" from a module,
 * which a static program may not find. The price is that an emoji reads as question marks. Windows
 * tools often leave out the byte-order mark, and then the first letter's zero byte shows the order.
 */
static const char *encoding_of(const unsigned char *bytes, size_t size) {
    if (size >= 2 && ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && !bytes[1]))) {
        return "UCS-2LE";
    }
    if (size >= 2 && ((bytes[0] == 0xfe && bytes[1] == 0xff) || (!bytes[0] && bytes[1]))) {
        return "UCS-2BE";
    }
    return NULL;
}

/* Converts between UTF-8 and UCS-2, and updates `size`. Each unit that cannot be converted becomes
 * one question mark. Returns null if libc lacks the conversion. */
static char *convert(const char *to, const char *from, const char *bytes, size_t *size) {
    iconv_t converter = iconv_open(to, from);
    if (converter == (iconv_t)-1) { // NOLINT(performance-no-int-to-ptr): as POSIX has it
        return NULL;
    }
    size_t unit = starts_with(from, "UCS") ? 2 : 1;
    size_t room = 2 * *size;
    char *result = allocate(room + 1, 1);
    char *out = result;
    char *in = memcpy(allocate(*size, 1), bytes, *size);
    while (iconv(converter, &in, size, &out, &room) == (size_t)-1 && errno == EILSEQ) {
        memcpy(in, strcmp(from, "UCS-2BE") == 0 ? "\0?" : "?", unit);
    }
    iconv_close(converter);
    *size = (size_t)(out - result);
    return result;
}

bool verbatim_decode(const char *name, const char *bytes, size_t size, Verbatim *verbatim,
                     Error *error) {
    const char *encoding = encoding_of((const unsigned char *)bytes, size);
    size_t length = size;
    const char *text =
        encoding ? convert("UTF-8", encoding, bytes, &length) : copy_text(size ? bytes : "", size);
    *verbatim = (Verbatim){bytes, size, encoding, text};
    return (text && strlen(text) == length) ||
           FAIL(error, "%s: this is not text; save it as CSV or plain text", name);
}

/* How many of the file's bytes a stretch of its text came from. */
static size_t saved_size(const Verbatim *verbatim, size_t start, size_t end) {
    size_t characters = 0;
    for (size_t i = start; verbatim->encoding && i < end; i++) {
        characters += (verbatim->text[i] & 0xc0) != 0x80;
    }
    return verbatim->encoding ? 2 * characters : end - start;
}

void verbatim_write(const Verbatim *verbatim, const TextEdit *edits, size_t count, Output *out) {
    size_t in_text = 0;
    size_t in_bytes = 0;
    for (const TextEdit *edit = edits; edit < edits + count; edit++) {
        size_t kept = saved_size(verbatim, in_text, edit->start);
        size_t size = strlen(edit->replacement);
        const char *replacement =
            verbatim->encoding ? convert(verbatim->encoding, "UTF-8", edit->replacement, &size)
                               : edit->replacement;
        put_bytes(out, verbatim->bytes + in_bytes, kept);
        put_bytes(out, replacement, size);
        in_bytes += kept + saved_size(verbatim, edit->start, edit->end);
        in_text = edit->end;
    }
    put_bytes(out, verbatim->bytes + in_bytes, verbatim->size - in_bytes);
}
