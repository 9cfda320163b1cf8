// See function_test.sh.
mod critical;
mod heavy;
mod lerp;
mod ringing;
mod turn;
mod yaw;
use std::io::BufRead;
use {critical::*, heavy::*, lerp::*, ringing::*, turn::*, yaw::*};

#[derive(Clone, Copy, Default)]
struct Vec2(f32, f32);
impl std::ops::Add for Vec2 { type Output = Vec2; fn add(self, b: Vec2) -> Vec2 { Vec2(self.0 + b.0, self.1 + b.1) } }
impl std::ops::Sub for Vec2 { type Output = Vec2; fn sub(self, b: Vec2) -> Vec2 { Vec2(self.0 - b.0, self.1 - b.1) } }
impl std::ops::Mul<f32> for Vec2 { type Output = Vec2; fn mul(self, k: f32) -> Vec2 { Vec2(self.0 * k, self.1 * k) } }

fn main() {
    let (mut a, mut b, mut c, mut d, mut e, mut f, mut g, mut h) = Default::default();
    let (mut x, mut sprung, mut lerped) = ([0.0; 6], Vec2::default(), Vec2::default());
    for line in std::io::stdin().lock().lines() {
        let words: Vec<f32> = line.unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
        let (dt, to) = (words[0], words[1]);
        x[0] = smooth_critical(x[0], to, &mut a, dt, CRITICAL_SMOOTH_TIME, CRITICAL_DAMPING_RATIO);
        x[1] = smooth_ringing(x[1], to, &mut b, dt, RINGING_SMOOTH_TIME, RINGING_DAMPING_RATIO);
        x[2] = smooth_heavy(x[2], to, &mut c, dt, HEAVY_SMOOTH_TIME, HEAVY_DAMPING_RATIO);
        x[3] = smooth_lerp(x[3], to, &mut d, dt, LERP_HALF_LIFE);
        x[4] = smooth_yaw(x[4], to % 7.0, &mut e, dt, YAW_SMOOTH_TIME, YAW_DAMPING_RATIO);
        x[5] = smooth_turn(x[5], to % 7.0, &mut f, dt, TURN_HALF_LIFE);
        sprung = smooth_critical(sprung, Vec2(1.0, to), &mut g, dt, CRITICAL_SMOOTH_TIME, 1.0);
        lerped = smooth_lerp(lerped, Vec2(1.0, to), &mut h, dt, LERP_HALF_LIFE);
        println!("{} {} {} {} {} {} {} {}", x[0], x[1], x[2], x[3], x[4], x[5], sprung.1, lerped.1);
    }
}
