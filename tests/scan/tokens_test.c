/* The token reader, on what each language spells in its own way. */
#include "../harness.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/source/tokens.h"

static SourceTokens tokens_in(SourceLanguageId id, const char *text) {
    return source_tokens(text, source_language(id));
}

/* The code's tokens, with S for each string. */
static const char *outline(SourceTokens tokens) {
    WordList words = word_list();
    for (const SourceToken *token = tokens.items; token->kind != SOURCE_END; token++) {
        list_add(&words, token->kind == SOURCE_STRING ? "S" : source_text(token, token));
    }
    return join(words.words, " ");
}

static void each_language_is_cut_at_the_right_places(void) {
    static const struct {
        SourceLanguageId id;
        const char *text, *tokens;
    } cases[] = {
        {SOURCE_CSHARP, "x*=.5f;/* a */y-=1e-3F;//b", "x *= .5f ; y -= 1e-3F ;"},
        {SOURCE_CSHARP, "@\"a\\\" + @\"\"\"b\"\"\" + '\"' + @if", "S + S + S + @if"},
        {SOURCE_CSHARP, "$\"{a[\"}\"]} {{\" + $@\"{x}\\\" + 1.ToString()",
         "S + S + 1 . ToString ( )"},
        {SOURCE_CSHARP, "\"\"\"\"a\"\"\"\n\"\"\"\" x\n#region it's\ny", "S x y"},
        {SOURCE_GDSCRIPT, "$Arm/Eye.x := %Hud.y %b # it's", "$Arm/Eye . x := %Hud . y % b"},
        {SOURCE_GDSCRIPT, "'''a\n'b''' $\"../A\".x ** 2.", "S $\"../A\" . x ** 2."},
        {SOURCE_JAVASCRIPT, "a / b / c; f(/[/]'/g); return /\"/", "a / b / c ; f ( S ) ; return S"},
        {SOURCE_JAVASCRIPT, "`a${`}${b}`+{c:'`'}}` + this.#x + $", "S + this . #x + $"},
        {SOURCE_JAVASCRIPT, "`${s.replace(/'/g, '')}`; a?.b; c?.5:1", "S ; a ?. b ; c ? .5 : 1"},
        {SOURCE_TYPESCRIPT, "<a>{i++ / 2}</a><b/>", "< a > { i ++ / 2 } < / a > < b / >"},
        {SOURCE_LUA, "a--[==[ ]] ]==]b=[[\n']]..#c//2~=d--e", "a b = S .. # c // 2 ~= d"},
        {SOURCE_C, "#define A \\\n 1 /* \n */\np->x = 1.f - 0x1e-2;", "p -> x = 1.f - 0x1e - 2 ;"},
        {SOURCE_C, "#if 0\nit's\n#if A\n#else\n#endif\nb\n#else\nc\n#endif", "c"},
        {SOURCE_CPP, "R\"x()\")x\" 1'000 A::b", "S 1'000 A :: b"},
        {SOURCE_RUST, "/* /* */ */ &'a 'b' r#\"\"\"# '\\''", "& 'a S S S"},
        {SOURCE_RUST, "0..2 t.0.1 + 1.max(2.) + 5_f32",
         "0 .. 2 t . 0 . 1 + 1 . max ( 2. ) + 5_f32"},
        {SOURCE_UNKNOWN, "a = 1.f // b\nc -- d\ne # f\n--g h", "a = 1.f c e"},
        {SOURCE_UNKNOWN, "i--; --a.b; this.#x", "i -- ; -- a . b ; this . #x"},
        {SOURCE_UNKNOWN,
         "\xef\xbb\xbf"
         "a\xc2\xa0= \xc3\xa9t\xc3\xa9",
         "a = \xc3\xa9t\xc3\xa9"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        SourceTokens tokens = tokens_in(cases[i].id, cases[i].text);
        context(outline(tokens));
        CHECK(strcmp(outline(tokens), cases[i].tokens) == 0);
        CHECK(!tokens.unclosed);
    }
}

static void tokens_know_their_place(void) {
    const char *text = "a\r\n\"x\ny\" \xc3\xa9 b \\\r\n c\r\rd # e";
    SourceTokens tokens = tokens_in(SOURCE_GDSCRIPT, text);
    const uint32_t lines[] = {1, 2, 3, 3, 4, 6};
    const bool starts[] = {true, true, false, false, false, true};
    CHECK(tokens.count == COUNT(lines));
    for (size_t i = 0; i < COUNT(lines); i++) {
        CHECK(tokens.items[i].line == lines[i] && tokens.items[i].starts_line == starts[i]);
        CHECK(tokens.items[i].start == text + tokens.items[i].offset);
    }
    CHECK(column_in_line(text, tokens.items[3].start) == 6);
    CHECK(tokens.aside_count == 1 && source_is(tokens.asides, "# e"));
}

static void brackets_pair_across_branches_and_mistakes(void) {
    SourceTokens tokens = tokens_in(SOURCE_C, "{\n#if A\n{\n#else\n{\n#endif\n} ( }");
    CHECK(tokens.items[0].partner == 5 && tokens.items[5].partner == -5);
    CHECK(tokens.items[2].partner == 1 && tokens.items[4].partner == 0);
}

static void numbers_have_their_values(void) {
    SourceTokens tokens = tokens_in(SOURCE_CPP, "5f .5 1_000 1'0 0.25_f32 0xFF 0b11 2e-1L 5x");
    const double values[] = {5, 0.5, 1000, 10, 0.25, 255, 3, 0.2};
    for (size_t i = 0; i < COUNT(values); i++) {
        CHECK(source_number(&tokens.items[i]) == values[i]);
    }
    CHECK(isnan(source_number(&tokens.items[COUNT(values)])));
}

static void what_is_left_open_is_named(void) {
    const char *text = "a = \"b\nc /* d";
    SourceTokens tokens = tokens_in(SOURCE_C, text);
    CHECK(tokens.unclosed == text + 4);
    CHECK(strcmp(outline(tokens), "a = S c") == 0);
}

static void extensions_name_the_language(void) {
    CHECK(source_language_of("a.b/Player.CS")->id == SOURCE_CSHARP);
    CHECK(source_language_of("hero.script")->id == SOURCE_LUA);
    CHECK(!source_language_of("a.css") && !source_language_of("a.") && !source_language_of("c"));
}

const Test tests[] = {
    TEST(each_language_is_cut_at_the_right_places),
    TEST(tokens_know_their_place),
    TEST(brackets_pair_across_branches_and_mistakes),
    TEST(numbers_have_their_values),
    TEST(what_is_left_open_is_named),
    TEST(extensions_name_the_language),
    {0},
};
