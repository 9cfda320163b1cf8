pub struct Camera { pub x: f32, pub v: f32, pub zoom: f32, pub shake: f32, pub depth: f64 }
const PULL: f32 = 0.2;
pub struct App;
pub struct Update;
pub struct FixedUpdate;
impl App { pub fn add_systems<S, F>(&mut self, _schedule: S, _system: F) -> &mut Self { self } }

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow).add_systems(FixedUpdate, calm);
}

fn follow<'a>(cameras: &'a mut [Camera], dt: f32) {
    for camera in cameras.iter_mut() {
        camera.zoom += (1.0 - camera.zoom) * 5.0 * dt; // found
        camera.depth *= 0.9; // found
        camera.v += (1.0 - camera.x) * PULL; // found
        camera.v *= 0.8;
        camera.x += camera.v;
    }
}

fn calm(camera: &mut Camera, dt: f32) {
    camera.shake -= camera.shake * 3.0 * dt;
}
