-- x = x * 0.9
ball = { x = 0, v = 0, px = 0, py = 0, glow = 1, red = 0 }

local function approach(a, b, t) return a + (b - a) * t end

function ball:move(dt)
  self.v = self.v + (1 - self.x) * 0.2 -- found
  self.v = self.v * 0.8
  self.x = self.x + self.v
  self.red = approach(self.red, 1, 6 * dt) -- found
end

function love.update(dt)
  ball:move(dt)
  ball.px, ball.py = ball.px + (1 - ball.px) * 0.1, ball.py + (2 - ball.py) * 0.1 -- found
  if ball.glow > 0 then ball.glow = ball.glow - ball.glow * 2 * dt end -- found
  local half = ball.x
  half = half * 0.9
end

function love.keypressed()
  ball.v = ball.v * 0.9
end
