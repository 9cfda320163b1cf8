#define K 0.2f
#include <stdbool.h>

typedef struct {
    float x, v, heat, lean, reach;
} Ship;

float frame_seconds;
bool window_is_open(void), present(void);
float clock_now(void);

static void physics_step(Ship *ship) {
    ship->reach *= 0.99f;
}

void ship_update(Ship *ship) {
    ship->heat -= ship->heat * 2.0f * frame_seconds; /* found */
    ship->lean += (1.0f - ship->lean) / 8;           /* found */
    ship->v += (1.0f - ship->x) * K;                 /* found */
    ship->v *= 0.8f;
    ship->x += ship->v;
#if 0
    ship->heat *= 0.9f;
#endif
}

void play(Ship *ship) {
    float last_time = 0, accumulator = 0;
    while (window_is_open()) {
        float now = clock_now();
        frame_seconds = now - last_time;
        last_time = now;
        accumulator += frame_seconds;
        while (accumulator >= 0.01f) {
            physics_step(ship);
            accumulator -= 0.01f;
        }
        ship_update(ship);
        present();
    }
}
