use std::ops::{Add, AddAssign, Mul, Sub};

#[derive(Clone, Copy)]
struct Vec2(f32, f32);
impl Add for Vec2 { type Output = Self; fn add(self, b: Self) -> Self { Vec2(self.0 + b.0, self.1 + b.1) } }
impl Sub for Vec2 { type Output = Self; fn sub(self, b: Self) -> Self { self + b * -1.0 } }
impl Mul<f32> for Vec2 { type Output = Self; fn mul(self, k: f32) -> Self { Vec2(self.0 * k, self.1 * k) } }
impl AddAssign for Vec2 { fn add_assign(&mut self, b: Self) { *self = *self + b } }

struct Bob { position: Vec2, velocity: Vec2, goal: Vec2 }

fn update(bob: &mut Bob, dt: f32) {
    bob.velocity += ((bob.goal - bob.position) * 80.0 - bob.velocity * 6.0) * dt;
    bob.position += bob.velocity * dt;
}

fn main() {
    let zero = Vec2(0.0, 0.0);
    let mut bob = Bob { position: zero, velocity: zero, goal: Vec2(1.0, -2.0) };
    let fps: i32 = std::env::args().nth(1).unwrap().parse().unwrap();
    for _ in 0..fps / 2 { update(&mut bob, 1.0 / fps as f32); }
    println!("{}\n{}\n{}\n{}", bob.position.0, bob.position.1, bob.velocity.0, bob.velocity.1);
}
