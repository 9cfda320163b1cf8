#include "recipe/field.h"

#include "base/names.h"

#include <math.h>

const Quantity quantity_time = {UNIT_SECONDS, "s", 1e-6, 1e6, 0};
const Quantity quantity_wait = {UNIT_SECONDS, "s", 0, 1e6, 0};
const Quantity quantity_rate = {UNIT_PLAIN, "1/s", 1e-6, 1e6, 0};
const Quantity quantity_frequency = {UNIT_HERTZ, "Hz", 1e-6, 1e6, 0};
const Quantity quantity_position = {UNIT_PLAIN, "", -1e12, 1e12, 0};
const Quantity quantity_velocity = {UNIT_PLAIN, "units/s", -1e12, 1e12, 0};
const Quantity quantity_length = {UNIT_PLAIN, "", 1e-6, 1e12, 0};
const Quantity quantity_amount = {UNIT_PLAIN, "", 0, 1e12, 0};
const Quantity quantity_speed = {UNIT_PLAIN, "units/s", 1e-6, 1e12, 0};
const Quantity quantity_acceleration = {UNIT_PLAIN, "units/s^2", 1e-6, 1e9, 0};
const Quantity quantity_positive = {UNIT_PLAIN, "", 1e-6, 1e9, 0};
const Quantity quantity_stiffness = {UNIT_PLAIN, "", 1e-6, 1e12, 0};
const Quantity quantity_damping = {UNIT_PLAIN, "", 0, 1e9, 0};
const Quantity quantity_damping_ratio = {UNIT_SHARE, "", 0, 1e9, 0};
const Quantity quantity_bounce = {UNIT_SHARE, "", -1, 1, ABOVE_MIN};
const Quantity quantity_share = {UNIT_SHARE, "", 0, 1, 0};
const Quantity quantity_angle = {UNIT_RADIANS, "rad", -1e4, 1e4, 0};
const Quantity quantity_spin = {UNIT_RADIANS, "rad/s", -1e5, 1e5, 0};
const Quantity quantity_flag = {UNIT_FLAG, "", 0, 1, 0};
const Quantity quantity_whole = {UNIT_WHOLE, "", -0x1p53, 0x1p53, 0};

static bool parse_parts(const char *name, const Quantity *quantity, Words parts, Value *value,
                        Error *error) {
    value->count = (int)parts.count;
    for (size_t i = 0; i < parts.count; i++) {
        if (!quantity_parse(quantity, name, parts.items[i], &value->at[i], error)) {
            return false;
        }
    }
    return true;
}

static bool parse_rotation(const Field *field, const char *text, Value *value, Error *error) {
    Words parts = split(vector_inside(text), ',');
    Value typed = {0};
    if (parts.count != 3 && parts.count != 4) {
        return FAIL(error,
                    "%s: got %s, expected four numbers x,y,z,w or three angles such as 0,90deg,0",
                    field->name, quoted(text));
    }
    if (!parse_parts(field->name, parts.count == 3 ? &quantity_angle : field->quantity, parts,
                     &typed, error)) {
        return false;
    }
    *value = (Value){4, {0}};
    if (parts.count == 3) {
        rotation_from_angles(typed.at, value->at);
        return true;
    }
    double size = hypot(hypot(typed.at[0], typed.at[1]), hypot(typed.at[2], typed.at[3]));
    for (int i = 0; i < 4; i++) {
        value->at[i] = typed.at[i] / size;
    }
    return isnormal(size) ||
           FAIL(error, "%s: got %s, which has no length; no turn at all is 0,0,0,1", field->name,
                quoted(text));
}

static bool parse_vector(const Field *field, const char *text, Value *value, Error *error) {
    Words parts = split(vector_inside(text), ',');
    if (field->size ? parts.count != (size_t)field->size : parts.count > 3) {
        return FAIL(error, "%s: got %s, expected %s numbers with commas between", field->name,
                    quoted(text), field->size ? format("%d", field->size) : "1 to 3");
    }
    return parse_parts(field->name, field->quantity, parts, value, error);
}

bool field_parse(const Field *field, const char *text, Value *value, Error *error) {
    *value = scalar_value(0);
    if (field->shape == SHAPE_SCALAR) {
        return quantity_parse(field->quantity, field->name, text, value->at, error);
    }
    if (field->shape == SHAPE_CHOICE) {
        value->at[0] = find_name(field->choices, text);
        return value->at[0] >= 0 || FAIL(error, "%s: got %s; %s", field->name, quoted(text),
                                         name_hint(field->choices, text));
    }
    return (field->shape == SHAPE_ROTATION ? parse_rotation : parse_vector)(field, text, value,
                                                                            error);
}

bool check_order(const Field *lower, double low, const Field *upper, double high, Error *error) {
    return low <= high || FAIL(error, "%s must be at most %s, but %s is %.15g and %s is %.15g",
                               lower->name, upper->name, lower->name, low, upper->name, high);
}

bool states_dimensions(const Field *field, Value value) {
    return field->shape == SHAPE_VECTOR && field->size == 0 &&
           (value.count > 1 || !(field->flags & FIELD_PER_AXIS));
}

Value value_filling(const Field *field, Value value, int dimensions) {
    return value.count == 1 && states_dimensions(field, value)
               ? (Value){dimensions, {value.at[0], value.at[0], value.at[0]}}
               : value;
}

double missing_axis_value(const Field *field) {
    double value = field->term.name ? NAN : 0;
    if (field->fallback) {
        parse_number(field->fallback, &value);
    }
    return value;
}

const char *value_text(const Field *field, Value value) {
    if (field->shape == SHAPE_CHOICE) {
        return field->choices.items[(size_t)value.at[0]];
    }
    WordList parts = word_list();
    for (int i = 0; i < value.count; i++) {
        list_add(&parts, field->quantity->unit == UNIT_WHOLE ? format("%.0f", value.at[i] + 0.0)
                                                             : exact_text(value.at[i]));
    }
    return join(parts.words, ",");
}
