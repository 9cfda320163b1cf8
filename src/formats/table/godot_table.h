/* Godot's Curve resource, as a recording of x over the curve's own domain. */
#pragma once

#include "formats/table/table.h"

/* Whether it is a resource or a scene of Godot's, with or without a curve. */
bool is_godot_file(const File *file);

bool godot_table_parse(const File *file, Table *table, Error *error);
