/* A stand-in for raylib's. */
typedef struct { float x, y; } Vector2;
static Vector2 Vector2Add(Vector2 a, Vector2 b) { return (Vector2){a.x + b.x, a.y + b.y}; }
static Vector2 Vector2Scale(Vector2 a, float k) { return (Vector2){a.x * k, a.y * k}; }
static inline Vector2 Vector2Subtract(Vector2 a, Vector2 b) { return Vector2Add(a, Vector2Scale(b, -1)); }
