/* The kinds of value that a field or a group of columns can hold. The axes of a vector are
 * independent, so each is measured as a number. A rotation's components mean something only
 * together. */
#pragma once

enum { MAX_COMPONENTS = 4 };

typedef struct {
    int measured; /* how many components the two functions take at once */
    /* What takes b to a. Two differences can be interpolated, and have a distance of their own. */
    void (*subtract)(const double *a, const double *b, double *difference);
    double (*distance)(const double *a, const double *b);
} ValueKind;

/* A rotation is a quaternion x, y, z, w. Its distance is an angle in radians, from 0 to pi. */
extern const ValueKind kind_number, kind_rotation;

/* Turns about z, then x, then y, as Unity and Godot do. */
void rotation_from_angles(const double *angles, double *rotation);
