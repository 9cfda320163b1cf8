#include "plot/draw.h"

#include "base/child.h"
#include "base/cleanup.h"

#include <string.h>
#include <unistd.h>

#define GNUPLOT_TIMEOUT 60.0 /* s */

static void put_text_picture(Output *out, Output *picture) {
    for (const char *line = output_text(picture); *line;) {
        line += strspn(line, "\f");
        size_t length = strcspn(line, "\n");
        size_t used = length;
        while (used > 0 && line[used - 1] == ' ') {
            used--;
        }
        put_format(out, "%.*s%s", (int)used, line, used ? "\n" : "");
        line += length + (line[length] != '\0');
    }
}

/* gnuplot says nothing when a disk is full, so it draws to a pipe, and we write the file. */
bool plot_draw(const Plot *plot, Canvas canvas, Output *out, Error *error) {
    Output script;
    if (!scratch_open(&script, error)) {
        return false;
    }
    temporary_remove(script.name);
    gnuplot_write(&script, plot, canvas);
    output_flush(&script);
    lseek(script.fd, 0, SEEK_SET);
    Child child = {(const char *const[]){"gnuplot", "-d", "/dev/stdin", NULL}, script.fd,
                   .timeout = GNUPLOT_TIMEOUT};
    Error failure = {""};
    bool drew = !script.failure && child_run(&child, &failure);
    if (!output_close(&script, error)) {
        return false;
    }
    if (child.not_found) {
        return FAIL(error, "plot needs gnuplot, which was not found; install it with apt install "
                           "gnuplot-nox or brew install gnuplot");
    }
    if (!drew || child.output.used == 0) {
        return FAIL(error, "gnuplot %s",
                    drew ? format("drew nothing%s", child.complaint) : failure.text);
    }
    if (canvas.terminal == TERMINAL_TEXT) {
        put_text_picture(out, &child.output);
    } else {
        put_bytes(out, child.output.buffer, child.output.used);
    }
    return true;
}
