/* Turns a reader's tree into the list of keys, with its vectors whole and each value's unit. */
#pragma once

#include "formats/tuning/keys.h"
#include "formats/tuning/tree.h"

bool flatten(Node *root, Keys *keys, Error *error);
