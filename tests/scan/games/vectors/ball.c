#include "raymath.h"
#include <stdio.h>
#include <stdlib.h>

static Vector2 position, velocity, goal = {1, -2};

static void update(float dt) {
    velocity = Vector2Add(velocity, Vector2Scale(Vector2Subtract(goal, position), 0.02f));
    velocity = Vector2Scale(velocity, 0.9f);
    position = Vector2Add(position, velocity);
}

int main(int count, char **words) {
    int fps = atoi(words[1]);
    for (int i = 0; i < fps / 2; i++) update(1.0f / fps);
    printf("%f\n%f\n%f\n%f\n", position.x, position.y, velocity.x, velocity.y);
}
