const ship = { x: 0, y: 0, vx: 1, vy: 2 }
const camera = { x: 0, zoom: 0, tilt: 0, spin: 0, level: 0 }
const sparks = [{ size: 1 }]
let last = 0, saved = 0, drift = 1

function frame(now) {
  const elapsedMs = now - last
  last = now
  camera.zoom += (1 - camera.zoom) * 0.005 * elapsedMs // found
  update(elapsedMs / 1000)
  for (saved += elapsedMs; saved >= 10; saved -= 10) tick()
  requestAnimationFrame(frame)
}

function update(dt) {
  ship.vx *= 0.9 // found
  ship.vy *= 0.9 // found
  ship.x += ship.vx
  ship.y += ship.vy
  const gap = 1 - camera.x
  camera.x += gap * 0.1 // found
  camera.level = camera.level * 0.92 + 1 * 0.08 // found
  sparks.forEach(spark => { spark.size *= 0.97 }) // found
  camera.spin += (1 - camera.tilt) * 0.2 // found
  camera.spin *= 0.8
  camera.tilt += camera.spin
  const pattern = /x \*= 0.9'/, text = `${drift} *= 0.9`
  const copy = { ...ship }
  copy.vx *= 0.9
}

function tick() { drift *= 0.99 }

requestAnimationFrame(frame)
