#include "rule/rule.h"

#include "base/memory.h"
#include "base/names.h"
#include "formats/source/statement.h"
#include "formats/write/escape.h"
#include "recipe/field.h"
#include "rule/lower.h"
#include "rule/roles.h"

#include <math.h>

const Quantity quantity_rule_value = {UNIT_PLAIN, "", -1e15, 1e15, 0};

/* NAME=VALUE. A name may hold an = of its own only in an index, and no value has one. */
static bool split_word(const char *word, const char **name, const char **value) {
    const char *equals = strrchr(word, '=');
    *name = trimmed(word, equals ? (size_t)(equals - word) : strlen(word));
    *value = equals ? trimmed(equals + 1, strlen(equals + 1)) : "";
    return equals;
}

static const char *const units[] = {
    [DT_SECONDS] = ":s", [DT_MILLISECONDS] = ":ms", [DT_FRAMES] = ":frames", [DT_TICKS] = ":ticks"};

const char *rule_dt_word(const char *name, DtUnit unit) {
    return format("dt=%s%s", name, units[unit]);
}

static bool read_dt(const char *text, Rule *rule, const Syntax **node, Error *error) {
    rule->dt = text;
    for (size_t i = 0; i < COUNT(units); i++) {
        if (ends_with(text, units[i])) {
            rule->dt = trimmed(text, strlen(text) - strlen(units[i]));
            rule->dt_unit = (DtUnit)i;
        }
    }
    SourceTokens tokens = source_tokens(rule->dt, source_language(SOURCE_UNKNOWN));
    SyntaxReader reader = syntax_reader(tokens.language, tokens.items, tokens.items + tokens.count);
    *node = read_whole_expression(&reader);
    SyntaxKind kind = *node ? (*node)->kind : SYNTAX_NUMBER;
    if (kind == SYNTAX_NUMBER || kind == SYNTAX_BINARY || kind == SYNTAX_CHOICE ||
        kind == SYNTAX_OPAQUE || kind == SYNTAX_LIST || tokens.aside_count > 0) {
        return FAIL(error,
                    "dt: got %s, expected the name of the frame's length, as in dt=elapsed, "
                    "dt=elapsed:ms or dt=elapsed:frames",
                    quoted(text));
    }
    return true;
}

static bool read_syntax(const char *text, const SourceLanguage *language, Rule *rule,
                        Error *error) {
    if (strlen(text) > LONGEST_RULE) {
        return FAIL(error, "the rule is over the limit of %d bytes; give only the lines that move",
                    LONGEST_RULE);
    }
    SourceTokens tokens = rule->tokens = source_tokens(text, language);
    SyntaxReader reader = syntax_reader(language, tokens.items, tokens.items + tokens.count);
    if (tokens.unclosed) {
        return FAIL(error, "a comment or a string in the rule never ends: %s",
                    quoted(tokens.unclosed));
    }
    if (tokens.count == 0) {
        return FAIL(error, "the rule has no statement; write one, such as 'x += (to - x) * 0.1'");
    }
    rule->syntax = read_statements(&reader);
    return rule->syntax || rule_fail_at(reader.at, syntax_failure(&reader), error);
}

bool rule_read(const char *text, const SourceLanguage *language, Words words, Rule *rule,
               Error *error) {
    *rule = (Rule){.ref_fps = DEFAULT_REF_FPS};
    WordList given = word_list();
    const Syntax *dt = NULL;
    for (size_t i = 0; i < words.count; i++) {
        const char *name = NULL;
        const char *value = NULL;
        if (!split_word(words.items[i], &name, &value) || !*name) {
            return FAIL(error, "%s: expected NAME=VALUE; a rule is one word, so put it in quotes",
                        quoted(words.items[i]));
        }
        if (strcmp(name, "dt") == 0 ? !read_dt(value, rule, &dt, error)
                                    : same_name(name, "ref-fps") && !strchr(value, '@') &&
                                          !quantity_parse(&quantity_frequency, "ref-fps", value,
                                                          &rule->ref_fps, error)) {
            return false;
        }
        if (strcmp(name, "dt") != 0) {
            list_add(&given, name);
        }
    }
    if (!read_syntax(text, language, rule, error) || !lower_rule(rule, dt, given.words, error)) {
        return false;
    }
    for (size_t i = 0; i < given.count; i++) {
        int index = rule_find(rule, given.items[i]);
        if (index >= 0) {
            rule->variables[index].is_given = true;
        }
    }
    find_roles(rule);
    size_t states = 0;
    for (Variable *variable = rule->variables; variable < rule->variables + rule->variable_count;
         variable++) {
        states += variable->role == VARIABLE_STATE;
        variable->value =
            variable->role == VARIABLE_CONSTANT ? NAN : variable->role == VARIABLE_INPUT;
    }
    return states <= MAX_RULE_STATES ||
           FAIL(error, "%zu states are over the limit of %d", states, MAX_RULE_STATES);
}

int rule_find(const Rule *rule, const char *name) {
    int found = -1;
    for (size_t i = rule->variable_count; i-- > 0;) {
        const Variable *variable = &rule->variables[i];
        if (variable->place && strcmp(variable->name, name) == 0) {
            return (int)i;
        }
        found = variable->place && same_name(variable->name, name) ? (int)i : found;
    }
    return found;
}

const char *rule_plain_word(const char *word) {
    const char *name = NULL;
    const char *value = NULL;
    if (!split_word(word, &name, &value) || strcmp(name, "dt") == 0) {
        return word;
    }
    size_t length = strlen(value);
    double number = 0;
    const char *bare = copy_text(value, length - (length > 0));
    return format("%s=%s", name,
                  same_name(value, "true")                               ? "1"
                  : same_name(value, "false")                            ? "0"
                  : ends_with(value, "f") && parse_number(bare, &number) ? bare
                                                                         : value);
}

static bool take_value(Rule *rule, const char *word, VariableSet *taken, Error *error) {
    const char *name = NULL;
    const char *text = NULL;
    split_word(rule_plain_word(word), &name, &text);
    if (strcmp(name, "dt") == 0) {
        return true;
    }
    int index = rule_find(rule, name);
    if (index < 0 && same_name(name, "ref-fps")) {
        return quantity_parse(&quantity_frequency, name, text, &rule->ref_fps, error);
    }
    if (index < 0) {
        WordList names = word_list();
        for (size_t i = 0; i < rule->variable_count; i++) {
            if (rule->variables[i].place && rule->variables[i].role != VARIABLE_TEMPORARY) {
                list_add(&names, rule->variables[i].name);
            }
        }
        list_add(&names, "ref-fps");
        return FAIL(error, "the rule has no name %s; %s", quoted(name),
                    name_hint(names.words, name));
    }
    Variable *variable = &rule->variables[index];
    if (variable->role == VARIABLE_TEMPORARY) {
        return FAIL(error, "the rule assigns %s before it reads it, so it takes no value",
                    variable->name);
    }
    double before = variable->value;
    if (!quantity_parse(&quantity_rule_value, variable->name, text, &variable->value, error)) {
        return false;
    }
    bool repeats = *taken & variable_bit((size_t)index);
    *taken |= variable_bit((size_t)index);
    return !repeats || before == variable->value ||
           FAIL(error, "%s is given twice; keep one", variable->name);
}

bool rule_take_values(Rule *rule, Words words, Error *error) {
    VariableSet taken = 0;
    for (size_t i = 0; i < words.count; i++) {
        if (!take_value(rule, words.items[i], &taken, error)) {
            return false;
        }
    }
    return true;
}

bool rule_lacks_value(const Rule *rule, size_t variable, Error *error) {
    const Variable *lacking = &rule->variables[variable];
    return rule_fail_at(lacking->place->first,
                        format("%s has no value; add %s%s", lacking->name,
                               shell_word(format("%s=VALUE", lacking->name)),
                               rule->dt ? ""
                                        : format(", or %s if it is the frame's length",
                                                 shell_word(format("dt=%s", lacking->name)))),
                        error);
}

bool rule_check_values(const Rule *rule, Error *error) {
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (isnan(rule->variables[i].value)) {
            return rule_lacks_value(rule, i, error);
        }
    }
    return true;
}
