/* A percentage on stderr for work of over a second. Silent until cli/ turns it on. */
#ifndef SETTLE_IO_PROGRESS_H
#define SETTLE_IO_PROGRESS_H

/* Loops report once in this many turns, so that reading the clock costs nothing. */
enum { PROGRESS_INTERVAL = 1 << 14 };

void progress_enable(void);
void progress_report(double share_done);
void progress_clear(void);

/* Seconds from an arbitrary start, never going back. */
double monotonic_seconds(void);

#endif
