class Level extends Phaser.Scene {
  private pan: number = 0;
  update(time: number, delta: number): void {
    this.pan = Phaser.Math.Linear(this.pan, 100, 0.05); // found
    this.rig.position.lerp(this.goal, 0.1); // found
    this.rig.speed.multiplyScalar(0.95); // found
    const ahead = this.rig.position.clone().lerp(this.goal, 0.5);
  }
}
