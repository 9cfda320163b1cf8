/* Runs a command with its output thrown away, and prints SECONDS|PEAK_MB. Usage: timer COMMAND...
 */
#include "base/progress.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    double start = monotonic_seconds();
    int status = 0;
    if (argc > 1 && fork() == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        dup2(STDOUT_FILENO, STDERR_FILENO);
        execv(argv[1], argv + 1);
        _exit(127);
    }
    if (wait(&status) < 0 || status != 0) {
        fputs("timer: the command failed\n", stderr);
        return 1;
    }
    double seconds = monotonic_seconds() - start;
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024; /* it counts bytes where the others count kB */
#endif
    printf("%.5f|%.1f\n", seconds, (double)usage.ru_maxrss / 1024);
    return 0;
}
