#include "request/options.h"

#include "base/names.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"

#include <getopt.h>
#include <string.h>

enum { FIRST_CODE = 256 }; /* getopt_long's code for option 0, clear of all characters */

const Option option_table[OPTION_COUNT] = {
    [OPTION_RULE] = {"rule", "TEXT", "your game's own lines, in place of a recipe"},
    [OPTION_AT] = {"at", "T:NAME=VALUE",
                   "an input or a retune at time T, or at each of FROM..TO/EVERY"},
    [OPTION_INPUT] = {"input", "FILE", "inputs from a table: time, then a column for each"},
    [OPTION_MAP] = {"map", "COLUMN=NAME", "rename a column of any table that is read"},
    [OPTION_INTERPOLATE] = {"interpolate", NULL, "move the target in straight lines between rows"},
    [OPTION_PHYSICS_FPS] = {"physics-fps", "N", "move the target only N times a second"},
    [OPTION_PHYSICS_BLEND] = {"physics-blend", NULL,
                              "and blend between those places, as engines can"},
    [OPTION_PARAMS] = {"params", "FILE", "values from a tuning file; NAME=@key:unit picks one"},
    [OPTION_SECTION] = {"section", "NAME", "the part of that file to read"},
    [OPTION_DURATION] = {"duration", "T", "how long to run; by default, until it is at rest"},
    [OPTION_FPS] = {"fps", "N", "frames a second"},
    [OPTION_DT] = {"dt", "T", "the length of a frame, in place of --fps"},
    [OPTION_JITTER] = {"jitter", "F", "put each frame off by up to this share of its length"},
    [OPTION_SEED] = {"seed", "N", "another pattern of jitter"},
    [OPTION_HITCH] = {"hitch", "T:LENGTH", "one long frame at time T"},
    [OPTION_CLOCK_TICK] = {"clock-tick", "T", "round frame times down, as a coarse clock does"},
    [OPTION_FRAMES] = {"frames", "FILE", "replay recorded frame lengths"},
    [OPTION_PROCESS] = {"process", "NAME|ID", "whose frames, where the log has several programs"},
    [OPTION_INPUT_TIMING] = {"input-timing", "exact|frame",
                             "take inputs at their instant, or at the next frame"},
    [OPTION_METHOD] = {"method", "NAME", "step it as games commonly do; see help RECIPE"},
    [OPTION_SWEEP] = {"sweep", "NAME=A,B,C", "repeat for each value, or for each of A..B/STEP"},
    [OPTION_COLUMNS] = {"columns", "A,B", "which columns, in which order"},
    [OPTION_AGAINST] = {"against", "FILE", "a recording to compare with"},
    [OPTION_EXEC] =
        {"exec", "CMD",
         "run your program at each rate; fills in {fps}, {dt}, {duration} and {inputs}"},
    [OPTION_TIMEOUT] = {"timeout", "T", "how long each run of it may take; 30 s by default"},
    [OPTION_TIME_TOLERANCE] = {"time-tolerance", "T", "forgive what comes up to T early or late"},
    [OPTION_TOLERANCE] = {"tolerance", "X",
                          "exit 1 if the divergence, or a recording's error, is above X"},
    [OPTION_MAX_ERROR] = {"max-error", "X", "the greatest distance allowed from the exact curve"},
    [OPTION_WINDOW] = {"window", "A..B", "use only this part of a recording"},
    [OPTION_XY] = {"xy", NULL, "draw the path of the first two columns"},
    [OPTION_TITLE] = {"title", "TEXT", "the picture's title"},
    [OPTION_SIZE] = {"size", "SIZE", "WIDTHxHEIGHT, in pixels or characters"},
    [OPTION_METRIC] =
        {"metric", "A,B",
         "which metrics; also x(0.25), first(fired=1), total(scale=0), longest(scale=0)"},
    [OPTION_BAND] = {"band", "SHARE", "how near is settled; 2% by default"},
    [OPTION_NORMALIZE] = {"normalize", NULL,
                          "map time to 0..1, and the start and the rest to 0 and 1"},
    [OPTION_LOOP] = {"loop", NULL, "bake one steady period, with matching ends"},
    [OPTION_NAME] = {"name", "IDENT", "what to call it in the file"},
    [OPTION_TYPE] = {"type", "TYPE", "for C: f32, f64, q16, q15 or u8"},
    [OPTION_KEYS] = {"keys", "cubic|linear", "for glTF: linear keys hold in Blender too"},
    [OPTION_UPDATE] = {"update", NULL, "write only the baselines, and leave the numbers"},
    [OPTION_ACCEPT] = {"accept", NULL, "refresh the baselines and the pinned numbers in place"},
    [OPTION_ALLOW_EXEC] = {"allow-exec", NULL, "let sections run the commands after exec ="},
    [OPTION_INIT] = {"init", NULL, "print a section that pins a run as it is now"},
    [OPTION_TO] = {"to", "ENGINE", "print only this engine's words, at full precision"},
    [OPTION_GOAL] = {"goal", "METRIC=VALUE", "a value to reach; also <= and >="},
    [OPTION_FREE] = {"free", "A,B", "which parameters to solve for"},
    [OPTION_LEAD_IN] = {"lead-in", "T", "when the motion starts in the recording or track"},
    [OPTION_FUNCTION] = {"function", NULL, "write a plain function to paste, in place of a class"},
    [OPTION_NAMESPACE] = {"namespace", "NAME", "for C#: the namespace to put it in"},
    [OPTION_FOLLOW] = {"follow", NULL, "make it exact behind a moving target too"},
    [OPTION_LANGUAGE] = {"language", "NAME",
                         "the language of the rule: js, cs, gd, lua, c or rust"},
    [OPTION_DIFF] = {"diff", NULL, "print the fixes as a patch, for git apply"},
    [OPTION_STEPS] = {"steps", NULL, "also report steps with no dt, such as x += 3"},
    [OPTION_FORMAT] = {"format", "NAME", "what to write; also taken from the name after -o"},
    [OPTION_DIGITS] = {"digits", "N", "significant digits, 1 to 17; 9 by default"},
    [OPTION_NO_HEADER] = {"no-header", NULL, "leave out the names of the columns"},
    [OPTION_OUTPUT] = {"output", "FILE", "write to FILE, replacing it only on success (-o)"},
    [OPTION_HELP] = {"help", NULL, "show help (-h)"},
    [OPTION_VERSION] = {"version", NULL, "show the version"},
};

/* `word` is not an option as it stands. It may be a parameter, a slip or an abbreviation. */
static bool refuse_option(Words typed, size_t index, Error *error) {
    const char *word = typed.items[index];
    const char *name = word + strspn(word, "-");
    const char *equals = strchr(name, '=');
    const char *value = equals                    ? equals + 1
                        : index + 1 < typed.count ? typed.items[index + 1]
                                                  : "VALUE";
    name = copy_text(name, strcspn(name, "="));
    WordList known = word_list();
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        list_add(&known, option_table[i].name);
        if (starts_with(word, "--") && strcmp(option_table[i].name, name) == 0) {
            return FAIL(error, "--%s takes no value", name);
        }
    }
    for (size_t i = 0; i < typed.count; i++) {
        const Recipe *recipe = find_recipe(typed.items[i]);
        const Field *field = recipe ? find_field(recipe, name) : NULL;
        if (field) {
            return FAIL(error, "%s is not an option; write %s=%s", quoted(word), field->name,
                        value);
        }
    }
    const char *nearest = nearest_name(known.words, name);
    return FAIL(error, "%s is not an option; %s", quoted(word),
                nearest ? format("did you mean --%s?", nearest) : "settle help COMMAND lists them");
}

static bool is_spelled_out(const char *word, OptionId id) {
    if (!starts_with(word, "--")) {
        return word[2] == '\0' || id == OPTION_OUTPUT;
    }
    return strcspn(word + 2, "=") == strlen(option_table[id].name);
}

bool parse_arguments(Words typed, Arguments *arguments, Error *error) {
    *arguments = (Arguments){.typed = typed, .given = NEW_ARRAY()};
    WordList words = word_list();
    struct option table[OPTION_COUNT + 1] = {{0}};
    for (int i = 0; i < OPTION_COUNT; i++) {
        table[i] = (struct option){option_table[i].name,
                                   option_table[i].argument ? required_argument : no_argument, NULL,
                                   FIRST_CODE + i};
    }
    char **argv = allocate(typed.count + 2, sizeof *argv);
    for (size_t i = 0; i <= typed.count; i++) {
        argv[i] = format("%s", i ? typed.items[i - 1] : "settle");
    }
    int argc = (int)typed.count + 1;
    opterr = 0;
    optind = 0; /* start afresh: a check file's run lines come through here too */
    for (size_t index = 0;; index = (size_t)optind - 1) {
        int code = getopt_long(argc, argv, "-:o:h", table, NULL);
        if (code == -1 && index < typed.count && strcmp(typed.items[index], "-") == 0) {
            list_add(&words, argv[optind++]); /* musl stops at a lone dash, but it is a word. */
            continue;
        }
        if (code == -1) {
            break;
        }
        if (code == 1) {
            list_add(&words, optarg);
            continue;
        }
        if (code == ':') {
            return FAIL(error, "%s needs a value after it", typed.items[index]);
        }
        OptionId id = code == 'o'   ? OPTION_OUTPUT
                      : code == 'h' ? OPTION_HELP
                                    : (OptionId)(code - FIRST_CODE);
        if (code == '?' || !is_spelled_out(typed.items[index], id)) {
            return refuse_option(typed, index, error);
        }
        arguments->values[id] = option_table[id].argument ? optarg : "";
        APPEND(arguments->given, arguments->count) = (GivenOption){id, arguments->values[id]};
    }
    while (optind < argc) {
        list_add(&words, argv[optind++]);
    }
    arguments->words = words.words;
    return true;
}

bool check_options(const Arguments *arguments, OptionSet allowed, const char *user, Error *error) {
    for (size_t i = 0; i < arguments->count; i++) {
        OptionId id = arguments->given[i].id;
        if (!(allowed >> id & 1)) {
            const Recipe *recipe =
                arguments->words.count ? find_recipe(arguments->words.items[0]) : NULL;
            return recipe && find_field(recipe, option_table[id].name)
                       ? FAIL(error, "--%s is not an option here; write %s=%s",
                              option_table[id].name, option_table[id].name,
                              arguments->given[i].value)
                       : FAIL(error, "--%s does not apply to %s; leave it out",
                              option_table[id].name, user);
        }
    }
    return true;
}

bool has_option(const Arguments *arguments, OptionId id) {
    return arguments->values[id] != NULL;
}

bool has_any_option(const Arguments *arguments, OptionSet set) {
    for (size_t i = 0; i < arguments->count; i++) {
        if (set >> arguments->given[i].id & 1) {
            return true;
        }
    }
    return false;
}

Words option_values(const Arguments *arguments, OptionId id) {
    WordList values = word_list();
    for (size_t i = 0; i < arguments->count; i++) {
        if (arguments->given[i].id == id) {
            list_add(&values, arguments->given[i].value);
        }
    }
    return values.words;
}

Words option_list(const Arguments *arguments, OptionId id) {
    Words values = option_values(arguments, id);
    return values.count ? split(join(values, ","), ',') : values;
}

bool option_number(const Arguments *arguments, OptionId id, const Quantity *quantity, double *value,
                   Error *error) {
    return !has_option(arguments, id) ||
           quantity_parse(quantity, format("--%s", option_table[id].name), arguments->values[id],
                          value, error);
}
