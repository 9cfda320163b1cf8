#include "base/progress.h"
#include "cli/dispatch.h"

#include <signal.h>
#include <unistd.h>

/* The locale is never set, so numbers are read and written with dots everywhere. */
int main(int argc, char **argv) {
    /* Let a closed pipe or a size limit fail the write, where it can be dealt with. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (isatty(STDERR_FILENO)) {
        progress_enable();
    }
    return (int)settle_main(argc, argv);
}
