/* PresentMon and the tools built on it log every picture that is presented. These keep the ones
 * that are steps of the game. */
#pragma once

#include "formats/framelog/log.h"

/* Of swap chains that overlap in time, keeps the one with the most frames. */
bool separate_chains(FrameLog *log, Error *error);

/* Frame generation presents pictures between those that the game drew. Their time is added to the
 * game's own frames. */
bool merge_generated(FrameLog *log, Error *error);
