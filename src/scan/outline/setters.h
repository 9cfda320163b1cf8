/* Reads the arguments of a setter as assignments, where they read back what it stores. */
#pragma once

#include "scan/script.h"

/* For body.setX(body.getX() * k) it adds the statement `body.getX() = body.getX() * k`, and for
 * sprite.move((to - sprite.getPosition()) * k) one that adds to the position. */
void record_setter(Script *script, Statement whole);
