#include "base/child.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "base/progress.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_FOUND = 127, CHUNK = 1 << 16, KEPT_STDERR = 1000, SHOWN_LINES = 8 };

typedef struct {
    struct pollfd pipes[2]; /* its stdout and stderr */
    Output errors;
} Streams;

static void exec_child(const Child *child, const int *out, const int *err) {
    char *const *argv = NULL; /* execvp changes no argument, though its type does not say so */
    memcpy(&argv, &child->argv, sizeof argv);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    dup2(child->input >= 0 ? child->input : open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(out[1], STDOUT_FILENO);
    dup2(err[1], STDERR_FILENO);
    if (!child->folder || !*child->folder || chdir(child->folder) == 0) {
        execvp(argv[0], argv);
    }
    _exit(NOT_FOUND);
}

/* Returns whether anything happened. Only the end of stderr is kept. */
static bool drain(Child *child, Streams *streams, int milliseconds) {
    if (poll(streams->pipes, 2, milliseconds) <= 0) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        Output *into = i == 0 ? &child->output : &streams->errors;
        if (streams->pipes[i].revents) {
            ssize_t got = read(streams->pipes[i].fd, output_room(into, CHUNK), CHUNK);
            into->used += got > 0 ? (size_t)got : 0;
            streams->pipes[i].fd = got == 0 ? -1 : streams->pipes[i].fd;
        }
    }
    Output *errors = &streams->errors;
    if (errors->used > KEPT_STDERR) {
        memmove(errors->buffer, errors->buffer + errors->used - KEPT_STDERR, KEPT_STDERR);
        errors->used = KEPT_STDERR;
    }
    return true;
}

/* The child is not reaped here, so its group's id cannot be reused before the group is killed. */
static bool has_exited(pid_t pid) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == pid;
}

/* Waits for the child, and returns why it had to be stopped, or null if it ended by itself.
 * The end of its pipes proves nothing, because a process that it started may hold them open. */
static const char *watch(Child *child, Streams *streams, pid_t pid) {
    double deadline = monotonic_seconds() + child->timeout;
    for (;;) {
        bool exited = has_exited(pid);
        if (exited) {
            cleanup_kill_child();
        }
        if (!drain(child, streams, exited ? 0 : 2) && exited) {
            return NULL;
        }
        if (child->output.used > MAX_FILE_SIZE) {
            return format("printed over the limit of %d MiB, and was stopped", MAX_FILE_SIZE >> 20);
        }
        if (monotonic_seconds() > deadline) {
            return format("did not end within the timeout of %g s, and was stopped",
                          child->timeout);
        }
    }
}

static const char *last_lines(Output *errors) {
    Words lines = split(output_text(errors), '\n');
    const char *text = "";
    for (size_t i = lines.count, shown = 0; i-- > 0 && shown < SHOWN_LINES;) {
        if (*lines.items[i]) {
            text = format("\n  %s%s", lines.items[i], text);
            shown++;
        }
    }
    return text;
}

bool child_run(Child *child, Error *error) {
    int ends[4] = {-1, -1, -1, -1};
    pid_t pid = -1;
    if (pipe(ends) == 0 && pipe(ends + 2) == 0) {
        for (int i = 0; i < 4; i++) {
            fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        }
        signal(SIGCHLD, SIG_DFL); /* if it was ignored, there would be no status to wait for */
        pid = cleanup_fork();
    }
    if (pid == 0) {
        exec_child(child, ends, ends + 2);
    }
    const char *fault = pid < 0 ? format("could not be started: %s", strerror(errno)) : NULL;
    Streams streams = {{{ends[0], POLLIN, 0}, {ends[2], POLLIN, 0}}, output_to_memory()};
    int status = 0;
    child->output = output_to_memory();
    close(ends[1]);
    close(ends[3]);
    if (pid > 0) {
        fault = watch(child, &streams, pid);
        cleanup_kill_child();
        waitpid(pid, &status, 0);
    }
    close(ends[0]);
    close(ends[2]);
    child->complaint = last_lines(&streams.errors);
    child->not_found = WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND;
    if (!fault && status != 0) {
        fault = WIFEXITED(status) ? format("exited with status %d", WEXITSTATUS(status))
                                  : format("was killed by signal %d", WTERMSIG(status));
    }
    return !fault || FAIL(error, "%s%s", fault, child->complaint);
}

bool scratch_open(Output *out, Error *error) {
    const char *folder = getenv("TMPDIR");
    char *path = format("%s/settle-XXXXXX", folder && *folder ? folder : "/tmp");
    *out = output_to_memory();
    out->name = path;
    out->fd = temporary_create(path);
    return out->fd >= 0 || FAIL(error, "cannot write %s: %s; set TMPDIR", path, strerror(errno));
}
