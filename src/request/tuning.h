/* --params: values from a tuning file, either all of ours or picked from a game's own. */
#pragma once

#include "formats/tuning/key_index.h"
#include "recipe/settings.h"
#include "request/request.h"

/* A value that a run took from the file, as it is written there. */
typedef struct {
    const char *path, *name; /* "camera.LagMs", and "LagMs" */
    const char *value;
    const Field *field;
} Taken;

typedef struct {
    Taken *items;
    size_t count;
} TakenValues;

typedef struct Tuning {
    Keys keys;          /* its name is null if there is no file */
    KeyIndex index;     /* made when it is first needed */
    TakenValues *taken; /* gathers what is taken, unless it is null */
    const char *section;
    bool picked; /* some value came by @key, so the other keys are not ours */
} Tuning;

/* A request that holds its file already parsed gets a copy of that. */
bool tuning_open(const Request *request, Tuning *tuning, Error *error);

/* As field_parse(), but the text may have picks, as in @key, @key:ms, -@key/50 or @x,@y. */
bool tuning_parse(Tuning *tuning, const Field *field, const char *text, Value *value, Error *error);

/* Every key of the section, as a parameter or an input; none, once any was picked. */
bool tuning_settings(Tuning *tuning, Settings *settings, Error *error);
