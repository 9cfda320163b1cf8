/* Tables named on the command line, with --map, --fps and --columns applied. */
#pragma once

#include "request/columns.h"
#include "sim/rotation.h"

bool read_table(const Request *request, const char *path, TableHints hints, Table *table,
                Error *error);

/* `fps` is the rate of a column of frame numbers, or 0 if none is known. */
bool parse_recording(const Request *request, const File *file, double fps, Recording **recording,
                     Error *error);
bool read_recording(const Request *request, const char *path, double fps, Recording **recording,
                    Error *error);

/* The rate that --fps or --dt gives file `index` of `count`: the one rate, or its own. Else 0. */
bool stated_fps(const Request *request, size_t index, size_t count, double *fps, Error *error);

/* Word `index` as a recording of two rows or more. The word may be a slip for a recipe. */
bool read_named_recording(const Request *request, size_t index, Recording **recording,
                          Error *error);

/* Takes a last word such as wrap=360 off a request that names recordings. NaN if there is none. */
bool take_wrap(Request *request, double *wrap, Error *error);

/* The period of a loaded column: `wrap`, or if that is NaN what its rows show, with a warning. */
double wrap_of_column(const Recording *recording, size_t column, double wrap);

/* Applies --window, if it is given. */
bool crop_to_window(const Request *request, Recording *recording, Error *error);

Selection recording_columns(const Recording *recording);

/* Whether a recorded column of this name holds a velocity. */
bool is_velocity(const char *name);

/* By --columns, or else those that hold numbers and are not velocities; they are loaded. */
bool select_recorded(const Request *request, Recording *recording, Selection *picked, Error *error);

/* Loads the whole of the rotation that has a component of this name, or says which are missing. */
bool require_rotation(Recording *recording, const char *name, RotationColumns *columns,
                      Error *error);

/* Loads the named columns, and says where they are. */
bool load_columns(Recording *recording, Words names, const size_t **indexes, Error *error);
