/* The plain way to write the rows in C: turn the spring by a fixed angle, and printf. */
#include <math.h>
#include <stdio.h>

int main(void) {
    const double omega = 2 * 3.14159265358979323846 * 1.3;
    const double cosine = cos(omega / 1000);
    const double sine = sin(omega / 1000);
    double gap = -1;
    double velocity = 0;
    puts("t,x,vx");
    for (int frame = 0; frame <= 2000000; frame++) {
        printf("%.9g,%.9g,%.9g\n", frame / 1000.0, 1 + gap, velocity);
        double next = gap * cosine + velocity * (sine / omega);
        velocity = velocity * cosine - gap * (sine * omega);
        gap = next;
    }
    return 0;
}
