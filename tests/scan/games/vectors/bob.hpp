namespace glm {
struct vec2 { float x, y; };
inline vec2 operator+(vec2 a, vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline vec2 operator-(vec2 a, vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline vec2 operator*(vec2 a, float k) { return {a.x * k, a.y * k}; }
inline void operator+=(vec2 &a, vec2 b) { a = a + b; }
}

struct Bob {
    glm::vec2 position, velocity, goal;
    void update(float dt);
};
