/* Removes temporary files and kills a child process at exit, even after an interrupt. */
#pragma once

#include <sys/types.h>

/* As mkstemp. The file is removed at exit or on a signal, unless it was kept or removed before
 * then. */
int temporary_create(char *path_template);
void temporary_keep(const char *path);
void temporary_remove(const char *path);

/* As fork, with the child in a process group of its own, which is killed at exit or on a signal
 * until cleanup_kill_child does so. */
pid_t cleanup_fork(void);
void cleanup_kill_child(void);
