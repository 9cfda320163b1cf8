// The quick way to write the same rows in C++: std::to_chars into a buffer. Usage: PROGRAM DIGITS
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

int main(int argc, char **argv) {
    static char buffer[1 << 16];
    const int digits = argc > 1 ? std::atoi(argv[1]) : 9;
    const double omega = 2 * 3.14159265358979323846 * 1.3;
    const double cosine = std::cos(omega / 1000);
    const double sine = std::sin(omega / 1000);
    double gap = -1;
    double velocity = 0;
    char *end = buffer;
    std::puts("t,x,vx");
    for (int frame = 0; frame <= 2000000; frame++) {
        for (double value : {frame / 1000.0, 1 + gap, velocity}) {
            end = std::to_chars(end, end + 32, value, std::chars_format::general, digits).ptr;
            *end++ = ',';
        }
        end[-1] = '\n';
        if (end > buffer + sizeof buffer - 128 || frame == 2000000) {
            std::fwrite(buffer, 1, static_cast<std::size_t>(end - buffer), stdout);
            end = buffer;
        }
        double next = gap * cosine + velocity * (sine / omega);
        velocity = velocity * cosine - gap * (sine * omega);
        gap = next;
    }
    return 0;
}
