/* A command is a file here, and a row of the table in dispatch.c. It reads the options that are its
 * own, and hands the work to a lower layer. */
#pragma once

#include "base/output.h"
#include "base/progress.h"
#include "formats/write/report_kind.h"
#include "request/options.h"
#include "request/request.h"

typedef enum {
    STATUS_OK,
    STATUS_MISSED, /* a tolerance, expectation or goal */
    STATUS_FAILED, /* the error says why */
} Status;

static inline Status status_of(bool succeeded) {
    return succeeded ? STATUS_OK : STATUS_FAILED;
}

typedef struct Command Command;

/* One use of a command, with what all commands share already read. */
typedef struct {
    const Command *command;
    const Command *const *commands; /* all of them, and then null */
    Arguments arguments;
    Request request;
    size_t format; /* among the command's: by --format, by the name after -o, or the first */
    int digits;
} Call;

struct Command {
    const char *name;
    const char *usage; /* what follows the name; a line for each form */
    const char *summary;
    const char *description;
    const char *example; /* what follows `settle` */
    OptionSet options;
    OptionSet common;                      /* the few that help shows first */
    const char *option_help[OPTION_COUNT]; /* where an option means something of its own here */
    Words (*formats)(void);                /* may be null */
    bool needs_format;                     /* none of them is the default */
    const char *refusal; /* added when it refuses an option about a run or a game; may be null */
    Status (*run)(const Call *call, Output *out, Error *error);
};

extern const Command command_scan, command_fix, command_run, command_compare, command_plot,
    command_measure, command_lut, command_code, command_play, command_check, command_convert,
    command_fit, command_list, command_help;

Words command_names(const Command *const *commands);
const Command *find_command(const Command *const *commands, const char *name); /* or null */

/* Fills in the request and the digits of a call from its command and arguments. */
bool call_read(Call *call, Error *error);

/* Lists of formats, in the order of ReportKind. */
Words report_formats(void);
Words text_or_json(void);
