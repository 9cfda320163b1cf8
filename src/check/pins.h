/* Chooses the few metrics that pin a run as it is now. */
#pragma once

#include "measure/source.h"
#include "request/tuning.h"

/* The lines for a check file; none if nothing in the run could show a change. */
Words choose_pins(const Source *source, TakenValues taken);
