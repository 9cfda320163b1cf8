#include "request/track.h"

#include "base/names.h"
#include "base/warnings.h"
#include "recipe/lookup.h"
#include "request/recordings.h"
#include "sim/path.h"

#include <math.h>

/* The columns that feed one input. */
typedef struct {
    const Field *field;
    const Field *velocity; /* set, if it is interpolated */
    double period;         /* and then, where it wraps */
    int size;
    size_t columns[MAX_COMPONENTS];
    Value last;
} Feed;

typedef struct {
    const Recording *recording;
    Timeline *timeline;
    Feed *feeds;
    size_t count;
} Track;

bool has_axis_columns(const Field *field) {
    return field->shape == SHAPE_ROTATION || (field->shape == SHAPE_VECTOR && field->size <= 3);
}

const char *input_column(const Field *field, int axis, int dimensions) {
    return dimensions > 1 ? format("%s-%c", field->name, "xyzw"[axis]) : field->name;
}

static int axis_of(const Field *field, const char *name) {
    bool turns = field->shape == SHAPE_ROTATION;
    for (int axis = 0; has_axis_columns(field) && axis < 3 + turns; axis++) {
        if (same_name(name, input_column(field, axis, 3)) ||
            same_name(name, format("%s.%c", field->name, "xyzw"[axis])) ||
            (turns && same_name(name, format("%s-q%c", field->name, "xyzw"[axis])))) {
            return axis;
        }
    }
    return same_name(name, field->name) ? 0 : -1;
}

static bool find_feed(const Recording *recording, const Field *field, Feed *feed, Error *error) {
    bool found[MAX_COMPONENTS] = {false};
    *feed = (Feed){.field = field, .last.at = {NAN, NAN, NAN}};
    for (size_t i = 0; i < recording->columns.count; i++) {
        int axis = axis_of(field, recording->columns.items[i]);
        if (axis >= 0 && found[axis]) {
            return FAIL(error, "%s: two columns set %s; keep one", recording->name, field->name);
        }
        if (axis >= 0) {
            found[axis] = true;
            feed->columns[axis] = recording->sources[i];
            feed->size = axis >= feed->size ? axis + 1 : feed->size;
        }
    }
    if (field->flags & FIELD_PER_AXIS && feed->size == 1 &&
        find_name(recording->columns.words, field->name) < 0) {
        return FAIL(error, "%s: it has only the x of %s; add %s, or name it %s to set every axis",
                    recording->name, field->name, input_column(field, 1, 3), field->name);
    }
    for (int axis = 0; feed->size > 0 && has_axis_columns(field) && axis < 3; axis++) {
        if (!found[axis] && (axis < feed->size || axis < field->size)) {
            return FAIL(error, "%s: it has a part of %s, but no column %s", recording->name,
                        field->name, input_column(field, axis, 3));
        }
    }
    return true;
}

/* In the order of the table, since that is the order in which they apply within a row. */
static bool find_feeds(Track *track, const Recipe *recipe, Words *skipped, Error *error) {
    const Recording *recording = track->recording;
    WordList unused = word_list();
    WordList inputs = word_list();
    for (size_t i = 0; i < recording->columns.count; i++) {
        bool used = false;
        inputs.count = 0;
        const Field *field = NULL;
        for (size_t j = 0; (field = recipe_field(recipe, j)); j++) {
            Feed feed;
            if (field->flags & FIELD_START) {
                continue;
            }
            if (field->role != ROLE_PARAMETER) {
                list_add(&inputs, field->name);
            }
            if (axis_of(field, recording->columns.items[i]) >= 0) {
                used = true;
                if (!find_feed(recording, field, &feed, error)) {
                    return false;
                }
                if (feed.columns[0] == recording->sources[i]) {
                    APPEND(track->feeds, track->count) = feed;
                }
            }
        }
        if (!used) {
            list_add(&unused, recording->columns.items[i]);
        }
    }
    *skipped = unused.words;
    return track->count > 0 ||
           FAIL(error, "%s: it has %s, but no input of %s (%s); name one with --map COLUMN=NAME",
                recording->name, listed(*skipped, "and"), recipe->name, listed(inputs.words, "or"));
}

/* Four cells are a quaternion, and three are angles in radians. Part of one means nothing. */
static bool read_rotation(const Table *table, const Feed *feed, size_t row, Value *value,
                          Error *error) {
    MemoryMark mark = memory_mark();
    WordList parts = word_list();
    for (int axis = 0; axis < feed->size; axis++) {
        double number = 0;
        if (!table_number(table, row, feed->columns[axis], &number, error)) {
            return false;
        }
        if (!isnan(number)) {
            list_add(&parts, exact_text(number));
        }
    }
    bool read =
        parts.count == 0 || (parts.count == (size_t)feed->size
                                 ? field_parse(feed->field, join(parts.words, ","), value, error)
                                 : FAIL(error, "a rotation needs all of its cells, or none"));
    memory_release(mark);
    return read || FAIL_AT(error, table_place(table, row));
}

/* The count is 0 where the row has nothing. An empty axis keeps a level, and adds no impulse. */
static bool read_cells(const Track *track, const Feed *feed, size_t row, Value *value,
                       Error *error) {
    const Table *table = &track->recording->table;
    *value = (Value){0};
    if (feed->field->shape == SHAPE_ROTATION) {
        return read_rotation(table, feed, row, value, error);
    }
    if (feed->field->shape != SHAPE_SCALAR && !has_axis_columns(feed->field)) {
        const char *cell = table_cell(table, row, feed->columns[0]);
        if (!table_has_cell(table, row, feed->columns[0], error)) {
            return false;
        }
        return !*cell || field_parse(feed->field, cell, value, error) ||
               FAIL_AT(error, table_place(table, row));
    }
    for (int axis = 0; axis < feed->size; axis++) {
        double *number = &value->at[axis];
        if (!table_number(table, row, feed->columns[axis], number, error)) {
            return false;
        }
        if (isnan(*number)) {
            *number = feed->field->role != ROLE_IMPULSE ? feed->last.at[axis] : 0;
        } else if (quantity_check(feed->field->quantity, feed->field->name, *number, error)) {
            value->count = feed->size;
        } else {
            return FAIL_AT(error, table_place(table, row));
        }
    }
    return value->count == 0 || !isnan(value->at[0] + value->at[1] + value->at[2]) ||
           FAIL(error, "%s: the first %s needs all of its cells", table_place(table, row),
                feed->field->name);
}

/* Starts moving toward the next row that has a value, the short way round; after the last, it
 * rests. */
static bool add_velocity(const Track *track, const Feed *feed, size_t row, Error *error) {
    const double *times = track->recording->times;
    Value next = {0};
    size_t later = row;
    while (next.count == 0 && ++later < track->recording->count) {
        if (!read_cells(track, feed, later, &next, error)) {
            return false;
        }
    }
    Value velocity =
        next.count > 0 && times[later] > times[row]
            ? velocity_between(feed->last, next, times[later] - times[row], feed->period)
            : (Value){feed->velocity->size ? feed->velocity->size : feed->size, {0}};
    timeline_add(track->timeline, times[row], feed->velocity, velocity);
    return true;
}

static bool read_rows(Track *track, Error *error) {
    const Recording *recording = track->recording;
    for (size_t row = 0; row < recording->count && track->timeline->single_count <= MAX_INPUTS;
         row++) {
        for (Feed *feed = track->feeds; feed < track->feeds + track->count; feed++) {
            Value value;
            if (!read_cells(track, feed, row, &value, error)) {
                return false;
            }
            if (value.count > 0) {
                bool slides = feed->velocity && feed->last.count > 0;
                feed->last = value;
                (slides ? timeline_slide : timeline_add)(track->timeline, recording->times[row],
                                                         feed->field, value);
            }
            if (value.count > 0 && feed->velocity && !add_velocity(track, feed, row, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool plan_interpolation(Track *track, const Settings *settings, Error *error) {
    bool any = false;
    for (Feed *feed = track->feeds; feed < track->feeds + track->count; feed++) {
        feed->velocity =
            feed->field->velocity ? find_field(settings->recipe, feed->field->velocity) : NULL;
        feed->period = input_period(settings, feed->field);
        any = any || feed->velocity;
        for (size_t i = 0; i < track->count; i++) {
            if (track->feeds[i].field == feed->velocity) {
                return FAIL(error, "--interpolate sets %s, and so does %s; use only one of them",
                            feed->field->velocity, track->recording->name);
            }
        }
    }
    return any || FAIL(error, "--interpolate: %s has no target that can move; leave it out",
                       track->recording->name);
}

/* Beside a clock named t, a column named time is the recipe's parameter, if it has one. */
static bool recording_of_track(Table *table, double fps, double lead_in, const Recipe *recipe,
                               Recording *recording, Error *error) {
    int time = find_name(table->columns, "time");
    bool is_parameter =
        time >= 0 && find_name(table->columns, "t") >= 0 && find_field(recipe, "time");
    WordList names = copy_words(table->columns);
    table->columns = names.words;
    if (is_parameter) {
        names.items[time] = "parameter";
    }
    if (!recording_from_table(table, fps, lead_in, recording, error)) {
        return false;
    }
    for (size_t i = 0; is_parameter && i < recording->columns.count; i++) {
        if (recording->sources[i] == (size_t)time) {
            recording->columns.items[i] = names.items[time] = "time";
        }
    }
    return true;
}

/* A target that the track moves and that has only its default until then, or null. */
static const Field *unset_target(const Track *track, const Settings *settings) {
    for (const Feed *feed = track->feeds; feed < track->feeds + track->count; feed++) {
        bool is_given = false;
        for (size_t i = 0; i < settings->count; i++) {
            is_given = is_given || settings->items[i].field == feed->field;
        }
        if (feed->field->velocity && !is_given) {
            return feed->field;
        }
    }
    return NULL;
}

/* Beside --against, --lead-in is about the recording, and a track is on the motion's clock. A track
 * that is past the limit on times cannot be, so that one shares the recording's clock. */
static bool start_clock(const Request *request, const Track *track, const Settings *settings,
                        Recording *recording, Error *error) {
    const double late = 1, late_for_target = 0.1; /* s */
    double first = recording->times[0];
    bool can_shift = request->against.count == 0 || fabs(first) > LARGEST_TIME;
    if (can_shift && !isnan(request->lead_in)) {
        recording_shift(recording, request->lead_in);
    }
    double start = recording->times[0];
    const char *fix = can_shift ? format("--lead-in %s moves that row to 0", exact_text(first))
                                : "count time from 0 in the track, since beside --against, "
                                  "--lead-in shifts only the recording";
    if (start < 0) {
        return FAIL(error, "%s: an input at %g s is before the start; %s",
                    table_place(&recording->table, 0), start, fix);
    }
    const Field *target = unset_target(track, settings);
    if (start > (target ? late_for_target : late) && request->lead_in != 0) {
        warning("%s starts late: its first row is at %.9g s, and until then %s; %s (--lead-in 0 "
                "says that the wait is meant)",
                recording->name, start,
                target ? format("%s has its default value", target->name) : "it gives no input",
                fix);
    }
    return true;
}

bool read_track(const Request *request, Spec *spec, Words *skipped, Error *error) {
    bool interpolates = request->interpolates;
    Recording *recording = allocate(1, sizeof *recording);
    Table table;
    double fps = 0;
    if (!request->track) {
        if (!isnan(request->lead_in) && request->against.count == 0) {
            return FAIL(error,
                        "--lead-in shifts the clock of a file; add --input FILE, or leave it out");
        }
        return !interpolates || FAIL(error, "--interpolate needs a track; add --input FILE");
    }
    if (!stated_fps(request, 0, 1, &fps, error) ||
        !read_table(request, request->track, recording_hints, &table, error) ||
        !recording_of_track(&table, fps, request->lead_in, spec->settings.recipe, recording,
                            error)) {
        return false;
    }
    Track track = {.recording = recording, .timeline = &spec->timeline, .feeds = NEW_ARRAY()};
    return find_feeds(&track, spec->settings.recipe, skipped, error) &&
           (!interpolates || plan_interpolation(&track, &spec->settings, error)) &&
           start_clock(request, &track, &spec->settings, recording, error) &&
           read_rows(&track, error);
}
