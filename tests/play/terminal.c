/* Runs a command with a terminal as its standard output. Usage: terminal COMMAND... */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    if (argc > 1 && master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0) {
        /* Nobody reads the terminal, so a write must fail when it is full, and not wait. */
        const char *name = ptsname(master);
        int terminal = name ? open(name, O_WRONLY | O_NOCTTY | O_NONBLOCK) : -1;
        if (terminal >= 0 && dup2(terminal, STDOUT_FILENO) >= 0) {
            execvp(argv[1], argv + 1);
        }
    }
    perror("terminal");
    return 99;
}
