#include "bob.hpp"
#include <cstdio>
#include <cstdlib>

void Bob::update(float dt) {
    velocity += ((goal - position) * 80.0f - velocity * 6.0f) * dt;
    position += velocity * dt;
}

int main(int, char **words) {
    Bob bob = {{0, 0}, {0, 0}, {1, -2}};
    int fps = std::atoi(words[1]);
    for (int i = 0; i < fps / 2; i++) bob.update(1.0f / fps);
    std::printf("%f\n%f\n%f\n%f\n", bob.position.x, bob.position.y, bob.velocity.x, bob.velocity.y);
}
