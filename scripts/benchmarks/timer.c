/* Runs a command several times with its output thrown away, and prints its best time in seconds
 * and its peak memory in MB. Usage: timer TIMES COMMAND... */
#include "io/progress.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    double best = INFINITY;
    for (long left = argc > 2 ? strtol(argv[1], NULL, 10) : 0; left > 0; left--) {
        double start = monotonic_seconds();
        int status = 0;
        if (fork() == 0) {
            dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
            dup2(STDOUT_FILENO, STDERR_FILENO);
            execv(argv[2], argv + 2);
            _exit(127);
        }
        if (wait(&status) < 0 || status != 0) {
            fprintf(stderr, "timer: %s failed\n", argv[2]);
            return 1;
        }
        best = fmin(best, monotonic_seconds() - start);
    }
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%.5f %.1f\n", best, (double)usage.ru_maxrss / 1024); /* in kB, as Linux gives it */
    return 0;
}
