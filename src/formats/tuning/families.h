/* Where reading a tuning file starts. The reader of its family builds a tree (tree.h), flatten.c
 * makes that a list of keys, and pick.c and formula.c find in it what a user asks for. */
#pragma once

#include "formats/tuning/keys.h"

bool keys_parse(const File *file, Keys *keys, Error *error);
