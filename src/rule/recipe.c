#include "rule/recipe.h"

#include "formats/write/escape.h"
#include "recipe/descriptor.h"
#include "rule/frame.h"

enum { MAX_MOVING_INPUTS = 32, MOST_FRAMES_TO_REST = 30000 };

/* Where things are among a state's numbers. The exact method runs the rule at ref-fps until it
 * reaches or passes the present, and reads the present from between its last two frames. */
enum {
    VALUES = 0,
    BEFORE = VALUES + MAX_RULE_VARIABLES, /* the values that the last of those frames began with */
    VELOCITIES = BEFORE + MAX_RULE_VARIABLES,
    AHEAD = VELOCITIES + MAX_MOVING_INPUTS, /* of the present, as a share of a frame */
    FRAMES,                                 /* that have been run */
    NUMBERS
};
_Static_assert(NUMBERS <= COUNT((MadeState){0}.numbers), "a state must hold a rule's numbers");

typedef struct {
    Rule rule;
    bool is_exact;
    size_t slots[2 * MAX_RULE_VARIABLES]; /* for each field, its place among a state's numbers */
    size_t shown[MAX_COLUMNS], shown_count;
    size_t moving[MAX_MOVING_INPUTS], moving_count;
} Program;

static bool define(Definition *definition, const Settings *settings, Error *error) {
    const Recipe *recipe = settings->recipe;
    const Program *program = recipe->program;
    double ref_fps = number(settings, recipe->field_count - 1);
    if (ref_fps != program->rule.ref_fps) {
        Program *retimed = allocate(1, sizeof *retimed);
        *retimed = *program;
        retimed->rule.ref_fps = ref_fps;
        program = retimed;
    }
    definition->made.program = program;
    for (size_t i = 0; i < recipe->field_count; i++) {
        size_t slot = program->slots[i];
        if (slot != DT_VARIABLE && recipe->fields[i].role == ROLE_PARAMETER) {
            definition->made.numbers[slot] = number(settings, i);
            if (!has(settings, i)) {
                return rule_lacks_value(&program->rule, slot, error);
            }
        }
    }
    return true;
}

static bool start(State *state, const Definition *definition) {
    state->made = definition->made;
    return true;
}

static bool tune(State *state, const Definition *definition) {
    const Program *program = state->made.program = definition->made.program;
    for (size_t i = 0; i < program->rule.variable_count; i++) {
        if (program->rule.variables[i].role == VARIABLE_CONSTANT) {
            state->made.numbers[i] = definition->made.numbers[i];
        }
    }
    return true;
}

static bool take(State *state, size_t input, const double *value) {
    const Program *program = state->made.program;
    state->made.numbers[program->slots[input]] = *value;
    return true;
}

static void move_inputs(const MadeState *state, double *values, double seconds) {
    const Program *program = state->program;
    for (size_t i = 0; i < program->moving_count; i++) {
        values[program->moving[i]] += state->numbers[VELOCITIES + i] * seconds;
    }
}

static bool step_as_typed(State *state, double dt) {
    const Program *program = state->made.program;
    move_inputs(&state->made, state->made.numbers, dt);
    return rule_frame(&program->rule, state->made.numbers, dt);
}

/* A rule may blow up at ref-fps and still run at other rates, so this one stops where it does. */
static bool run_tuned_frame(MadeState *state) {
    const Rule *rule = &((const Program *)state->program)->rule;
    double *values = state->numbers;
    size_t size = rule->variable_count * sizeof *values;
    move_inputs(state, values, 1 / rule->ref_fps);
    memcpy(values + BEFORE, values, size);
    values[FRAMES]++;
    bool ran = rule_frame(rule, values, 1 / rule->ref_fps);
    if (!ran) {
        memcpy(values, values + BEFORE, size);
    }
    return ran;
}

/* The inputs stand where they are at the present, so they go ahead with the frames and back. */
static bool step_as_tuned(State *state, double dt) {
    const Program *program = state->made.program;
    double *numbers = state->made.numbers;
    double ref_fps = program->rule.ref_fps;
    double ahead = numbers[AHEAD] - dt * ref_fps;
    double frames = ceil(-ahead - SETTLE_INSTANT * ref_fps);
    if (numbers[FRAMES] + frames > SETTLE_MAX_WORK) {
        return false;
    }
    move_inputs(&state->made, numbers, numbers[AHEAD] / ref_fps);
    for (long i = 0; i < (long)frames && run_tuned_frame(&state->made); i++) {
    }
    numbers[AHEAD] = ahead + frames;
    move_inputs(&state->made, numbers, -numbers[AHEAD] / ref_fps);
    return true;
}

/* Between two frames, a rule that is exact gives its own values, and any other a straight line. */
static void read(const State *state, double *columns) {
    const Program *program = state->made.program;
    const Rule *rule = &program->rule;
    const double *values = state->made.numbers;
    double ahead = values[AHEAD];
    double between[MAX_RULE_VARIABLES];
    if (ahead > SETTLE_INSTANT * rule->ref_fps) {
        memcpy(between, values + BEFORE, sizeof between);
        if (!program->is_exact || !rule_frame(rule, between, (1 - ahead) / rule->ref_fps)) {
            for (size_t i = 0; i < rule->variable_count; i++) {
                between[i] = values[i] + (values[BEFORE + i] - values[i]) * ahead;
            }
        }
        values = between;
    }
    for (size_t i = 0; i < program->shown_count; i++) {
        columns[i] = values[program->shown[i]];
    }
}

static double stride(const State *state) {
    return 1 / ((const Program *)state->made.program)->rule.ref_fps;
}

static double work(const State *state) {
    return state->made.numbers[FRAMES];
}

static void trend(const State *state, Trend *trend) {
    const Program *program = state->made.program;
    double moment = fmax(1e-4 * stride(state), 4 * SETTLE_INSTANT);
    double now[MAX_COLUMNS];
    State later = *state;
    read(state, now);
    step_as_tuned(&later, moment);
    read(&later, trend->slope);
    for (size_t i = 0; i < program->shown_count; i++) {
        trend->slope[i] = (trend->slope[i] - now[i]) / moment;
    }
}

/* Runs on, in stretches that grow. A column rests if the last stretch hardly moved it. */
static void outlook(const State *state, Outlook *outlook) {
    const Program *program = state->made.program;
    MadeState future = state->made;
    double range[MAX_COLUMNS] = {0};
    bool is_still = false;
    bool runs = true;
    for (int length = 64; runs && !is_still && outlook->work < MOST_FRAMES_TO_REST; length *= 2) {
        MadeState first = future;
        double moved[MAX_COLUMNS] = {0};
        for (int frame = 0; frame < length && (runs = run_tuned_frame(&future)); frame++) {
            for (size_t i = 0; i < program->shown_count; i++) {
                size_t slot = program->shown[i];
                moved[i] = fmax(moved[i], fabs(future.numbers[slot] - first.numbers[slot]));
                range[i] = fmax(range[i], moved[i]);
            }
        }
        is_still = outlook->work > 0;
        outlook->work += length;
        for (size_t i = 0; i < program->shown_count; i++) {
            double last = future.numbers[program->shown[i]];
            is_still = is_still && moved[i] <= 1e-9 * range[i];
            outlook->rest[i] = runs && moved[i] <= 1e-3 * range[i] ? last : NAN;
        }
    }
}

static const Method methods[] = {
    {RULE_RECIPE, "the rule as it is typed, once a frame", .step = step_as_typed},
    {"exact", "the curve that the rule has at ref-fps", step_as_tuned, .kind = METHOD_EXACT},
};

static void add_field(Program *program, Recipe *recipe, Field *fields, size_t slot, Field field) {
    field.quantity = field.quantity ? field.quantity : &quantity_rule_value;
    field.help = "";
    program->slots[recipe->field_count] = slot;
    fields[recipe->field_count++] = field;
}

/* The last is ref-fps. */
static void describe_fields(Program *program, Recipe *recipe, const char *dt) {
    Field *fields = allocate(COUNT(program->slots), sizeof *fields);
    const Rule *rule = &program->rule;
    for (size_t i = 0; i < rule->variable_count; i++) {
        const Variable *variable = &rule->variables[i];
        Field field = {.name = variable->name};
        if (variable->role == VARIABLE_STATE) {
            field = (Field){variable->name, .fallback = "0", START};
        } else if (variable->role == VARIABLE_INPUT) {
            field = (Field){variable->name, .fallback = "1", LEVEL, .flags = FIELD_PRESET};
        } else if (variable->role != VARIABLE_CONSTANT) {
            continue;
        }
        const char *velocity = format("%s-velocity", variable->name);
        if (field.role == ROLE_LEVEL && program->moving_count < MAX_MOVING_INPUTS) {
            field.velocity =
                rule_find(rule, velocity) < 0 ? velocity : format("%s-slope", field.name);
        }
        add_field(program, recipe, fields, i, field);
        if (field.velocity) {
            add_field(program, recipe, fields, VELOCITIES + program->moving_count,
                      (Field){field.velocity, .fallback = "0", LEVEL});
            program->moving[program->moving_count++] = i;
        }
    }
    if (dt) {
        add_field(
            program, recipe, fields, DT_VARIABLE,
            (Field){"dt", .shape = SHAPE_CHOICE, .choices = copy_words((Words){&dt, 1}).words});
    }
    add_field(program, recipe, fields, DT_VARIABLE,
              (Field){"ref-fps", &quantity_frequency, .fallback = exact_text(DEFAULT_REF_FPS)});
    recipe->fields = fields;
}

/* The states, and then on request the temporaries. The clock's column is t, so no other can be. */
static void describe_columns(Program *program, Recipe *recipe) {
    Column *columns = allocate(MAX_COLUMNS, sizeof *columns);
    const Rule *rule = &program->rule;
    for (VariableRole role = VARIABLE_STATE; role <= VARIABLE_TEMPORARY; role++) {
        for (size_t i = 0; i < rule->variable_count && program->shown_count < MAX_COLUMNS; i++) {
            const char *name = rule->variables[i].name;
            bool is_state = role == VARIABLE_STATE;
            if (rule->variables[i].role == role && rule->variables[i].place) {
                columns[program->shown_count] =
                    (Column){strcmp(lower_case(name), "t") == 0 ? format("rule.%s", name) : name,
                             is_state ? COLUMN_MAIN : COLUMN_ON_REQUEST,
                             .group = {&kind_number, name, .starts = is_state ? name : NULL}};
                program->shown[program->shown_count++] = i;
            }
        }
    }
    recipe->columns = columns;
    recipe->column_count = program->shown_count;
}

bool recipe_of_rule(const char *text, Words words, const Recipe **made, Error *error) {
    Program *program = allocate(1, sizeof *program);
    if (!rule_read(text, source_language(SOURCE_UNKNOWN), words, &program->rule, error)) {
        return false;
    }
    if (!program->rule.states) {
        return FAIL(error, "nothing in the rule carries over to the next frame; a state is a name "
                           "that is read before it is assigned, as x is in x += 1");
    }
    const char *dt = NULL;
    for (size_t i = 0; i < words.count; i++) {
        dt = starts_with(words.items[i], "dt=") ? split(words.items[i], '=').items[1] : dt;
    }
    Recipe *recipe = allocate(1, sizeof *recipe);
    *recipe = (Recipe){
        RULE_RECIPE,        .summary = text,  .methods = methods, .method_count = COUNT(methods),
        .program = program, .define = define, .start = start,     .tune = tune,
        .take = take,       .read = read,     .trend = trend,     .outlook = outlook,
        .stride = stride,   .work = work};
    program->is_exact = !rule_dependent_states(&program->rule);
    describe_fields(program, recipe, dt);
    describe_columns(program, recipe);
    *made = recipe;
    return true;
}

const Rule *rule_of_recipe(const Recipe *recipe) {
    return recipe->program ? &((const Program *)recipe->program)->rule : NULL;
}

static void add_word(WordList *words, const Field *field, Value value) {
    list_add(words, shell_word(format("%s=%s", field->name, value_text(field, value))));
}

const char *fix_command(const Scenario *scenario) {
    const Recipe *recipe = scenario->recipe;
    const Program *program = recipe->program;
    if (!program) {
        return NULL;
    }
    WordList words = word_list();
    const char *text = program->rule.tokens.text;
    list_add(&words, format("settle fix %s%s", *text == '-' ? "--rule " : "", shell_word(text)));
    const Settings *settings = &scenario->settings;
    for (const Setting *item = settings->items; item < settings->items + settings->count; item++) {
        if (!item->is_default) {
            add_word(&words, item->field, item->value);
        }
    }
    /* An input with one value is held, and one that has a velocity is followed. */
    size_t counts[COUNT(program->slots)] = {0};
    const Input *firsts[COUNT(program->slots)] = {0};
    const Input *input = NULL;
    for (size_t i = 0; (input = timeline_entry(&scenario->timeline, i)); i++) {
        size_t field = (size_t)(input->field - recipe->fields);
        firsts[field] = counts[field]++ ? firsts[field] : input;
    }
    bool follows = false;
    for (size_t i = 0; i < recipe->field_count; i++) {
        bool moves = recipe->fields[i].velocity && counts[i + 1] > 0;
        follows = follows || moves;
        if (recipe->fields[i].flags & FIELD_PRESET && counts[i] > 0 && !moves &&
            program->rule.variables[program->slots[i]].is_given) {
            add_word(&words, firsts[i]->field, firsts[i]->value);
        }
    }
    if (follows) {
        list_add(&words, "--follow");
    }
    return follows || !program->is_exact ? join(words.words, " ") : NULL;
}
