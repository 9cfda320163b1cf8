#include "base/cleanup.h"

#include "base/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/* These change only while signals are blocked, so the handler never sees half a change. */
static char temporaries[4][4096];
static volatile pid_t child_group;

static void clean_up(void) {
    cleanup_kill_child();
    for (size_t i = 0; i < COUNT(temporaries); i++) {
        if (temporaries[i][0]) {
            unlink(temporaries[i]);
        }
    }
}

static void on_signal(int number) {
    clean_up();
    signal(number, SIG_DFL);
    raise(number);
}

static sigset_t block_signals(void) {
    static bool installed;
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT(fatal_signals); i++) {
        sigaddset(&held, fatal_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &before);
    if (!installed) {
        installed = true;
        atexit(clean_up);
        for (size_t i = 0; i < COUNT(fatal_signals); i++) {
            if (signal(fatal_signals[i], on_signal) == SIG_IGN) { /* as under nohup */
                signal(fatal_signals[i], SIG_IGN);
            }
        }
    }
    return before;
}

static char *find_temporary(const char *path) {
    for (size_t i = 0; i < COUNT(temporaries); i++) {
        if (strcmp(temporaries[i], path) == 0) {
            return temporaries[i];
        }
    }
    return NULL;
}

int temporary_create(char *path_template) {
    char *slot = find_temporary("");
    if (!slot || strlen(path_template) >= sizeof temporaries[0]) {
        errno = slot ? ENAMETOOLONG : EMFILE;
        return -1;
    }
    sigset_t before = block_signals();
    int fd = mkstemp(path_template);
    if (fd >= 0) {
        memcpy(slot, path_template, strlen(path_template) + 1);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return fd;
}

void temporary_keep(const char *path) {
    char *slot = find_temporary(path);
    if (slot) {
        slot[0] = '\0';
    }
}

void temporary_remove(const char *path) {
    unlink(path);
    temporary_keep(path);
}

pid_t cleanup_fork(void) {
    sigset_t before = block_signals();
    pid_t pid = fork();
    if (pid == 0) {
        memset(temporaries, 0, sizeof temporaries);
    }
    if (pid >= 0) {
        setpgid(pid, pid); /* on both sides, as either may run first */
        child_group = pid;
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return pid;
}

void cleanup_kill_child(void) {
    if (child_group > 0) {
        kill(-child_group, SIGKILL);
    }
    child_group = 0;
}
