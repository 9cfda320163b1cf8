#include "base/browser.h"

#include "base/output.h"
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

/* An opener that has not failed in this many seconds is taken to be the browser itself. */
#define PATIENCE 2.0

bool save_page(const char *name, const char *html, const char **path, Error *error) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    /* The ./ keeps an opener from reading a relative path as an option or an address. */
    char *folder = format("%s%s/settle-XXXXXX", *parent == '/' ? "" : "./", parent);
    if (!mkdtemp(folder)) {
        return FAIL(error, "cannot write in %s: %s; set TMPDIR, or name a file after -o",
                    quoted(parent), strerror(errno));
    }
    Output out;
    *path = format("%s/%s", folder, name);
    if (!output_open(&out, *path, error)) {
        return false;
    }
    put(&out, html);
    return output_close(&out, error);
}

/* A command is a program's path, or else arguments separated by blanks. The page's path replaces an
 * argument %s, or else is added as the last. The list ends with a null. */
static WordList command_words(const char *command, const char *path) {
    Words given = access(command, X_OK) == 0 ? (Words){&command, 1} : split(command, ' ');
    WordList words = word_list();
    bool has_page = false;
    for (size_t i = 0; i < given.count; i++) {
        bool is_page = i > 0 && strcmp(given.items[i], "%s") == 0;
        has_page = has_page || is_page;
        if (*given.items[i]) {
            list_add(&words, is_page ? path : given.items[i]);
        }
    }
    if (!has_page) {
        list_add(&words, path);
    }
    list_add(&words, NULL);
    return words;
}

/* The browser has a session of its own, so that it outlives the terminal and writes nothing there.
 */
static void exec_opener(WordList words) {
    char *const *argv = NULL; /* execvp changes no argument, though its type does not say so */
    memcpy(&argv, &words.items, sizeof argv);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    setsid();
    int nowhere = open("/dev/null", O_RDWR);
    for (int stream = 0; nowhere >= 0 && stream <= STDERR_FILENO; stream++) {
        dup2(nowhere, stream);
    }
    execvp(argv[0], argv);
    _exit(EXIT_FAILURE);
}

static bool opens(const char *command, const char *path) {
    WordList words = command_words(command, path);
    signal(SIGCHLD, SIG_DFL); /* if it was ignored, there would be no status to wait for */
    pid_t pid = fork();
    if (pid == 0) {
        exec_opener(words);
    }
    int status = 0;
    double deadline = monotonic_seconds() + PATIENCE;
    while (pid > 0 && waitpid(pid, &status, WNOHANG) == 0 && monotonic_seconds() < deadline) {
        poll(NULL, 0, 5);
    }
    return pid > 0 && status == 0;
}

bool open_in_browser(const char *path) {
    const char *chosen = getenv("BROWSER");
    Words commands = split(format("%s:xdg-open:open", chosen ? chosen : ""), ':');
    for (size_t i = 0; i < commands.count; i++) {
        if (*commands.items[i] && opens(commands.items[i], path)) {
            return true;
        }
    }
    return false;
}
