/* With v *= 0.9 mended and x += v left as it is, x would slide further than before at every other
 * rate. Such a step may be anywhere in the game, and may reach the state by another path: ship.v,
 * this.v, a local, or a parameter. So states are matched by their own last name. */
#pragma once

#include "scan/motion.h"

/* A statement that the patch leaves as it is, and that, frame after frame and with no dt, adds one
 * of the motion's states to something, or something to it. Null if there is none. */
const Statement *step_tied_to(const Motion *motion);

/* As x += v does. */
bool adds_with_no_dt(const Statement *statement);

/* Whether it is a plain statement that may run in frame after frame. */
bool runs_steadily(const Statement *statement);
