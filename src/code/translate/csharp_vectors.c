#include "code/translate/csharp_vectors.h"

#include <string.h>

/* Returns the engine's type with so many axes. One axis is a plain number. */
static const char *vector_type(int axes) {
    return axes == 1 ? "double" : axes == 4 ? "Quaternion" : format("Vector%d", axes);
}

static const char *vector_of(const char *array, int axes) {
    return format("new %s(%s)", vector_type(axes), items_of("(float)$1", array, axes));
}

void csharp_print_accessors(Printer *printer, const Class *class) {
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = class->fields.items[i];
        int axes = field->type.length;
        if (field->role != ROLE_PUBLIC_FIELD || field->type.kind != TYPE_ARRAY || axes > 4) {
            continue;
        }
        const char *array = variable_name(printer, field);
        const char *name = format("%sVector", array);
        if (axes == 4) {
            name = i == 0 ? "Rotation" : format("%sRotation", array);
        } else if (strcmp(array, "X") == 0 || strcmp(array, "V") == 0) {
            name = *array == 'X' ? "Position" : "Velocity";
        }
        print_line(printer, "public %s %s => %s;", vector_type(axes), name, vector_of(array, axes));
        if (axes == 3 && strcmp(array, "X") == 0) {
            print_line(printer, "public Vector2 Position2D => %s;", vector_of(array, 2));
        }
    }
}

static int fewest_axes(const Class *class) {
    return most_axes(class) == 3 ? 1 : most_axes(class);
}

const char *csharp_parameters(const Printer *printer, const Function *function, int axes) {
    WordList texts = word_list();
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        const char *type = type_name(printer, parameter->type);
        if (axes > 0 && parameter->spare) {
            type = vector_type(axes == 4 ? parameter->spare->type.length : axes);
        }
        list_add(&texts, format("%s %s", type, variable_name(printer, parameter)));
    }
    return join(texts.words, ", ");
}

void csharp_print_overloads(Printer *printer, const Function *method) {
    WordList arguments = word_list();
    for (size_t i = 0; i < method->parameters.count; i++) {
        const Variable *parameter = method->parameters.items[i];
        const char *name = variable_name(printer, parameter);
        if (parameter->spare) {
            name = format("Axes(%s, %s)", name, variable_name(printer, parameter->spare));
        }
        list_add(&arguments, name);
    }
    const char *name = function_name(printer, method);
    const Class *class = method->owner;
    for (int axes = fewest_axes(class); axes <= most_axes(class); axes++) {
        if (axes == 2 && most_axes(class) == 3 && is_unity(printer)) {
            continue; /* Unity itself makes a Vector3 of a Vector2. */
        }
        print_line(printer, "public %s %s(%s) => %s(%s);", type_name(printer, method->result), name,
                   csharp_parameters(printer, method, axes), name, join(arguments.words, ", "));
    }
}

static void print_follow_of(Printer *printer, const char *type, const char *result) {
    print_line(printer, "public %s Follow(%s to, double dt) { TryFollow(to, dt); return %s; }",
               type, type, result);
}

void csharp_print_follow(Printer *printer, const Class *class) {
    const char *position = variable_name(printer, class->fields.items[0]);
    for (int axes = most_axes(class); axes >= fewest_axes(class); axes--) {
        if (axes == 1) {
            print_follow_of(printer, "float", format("(float)%s[0]", position));
            print_follow_of(printer, "double", format("%s[0]", position));
        } else if (axes == most_axes(class)) {
            print_follow_of(printer, vector_type(axes), axes == 4 ? "Rotation" : "Position");
        } else {
            print_follow_of(printer, "Vector2", "Position2D");
        }
    }
    print_follow_of(printer, "double[]", position);
}

void csharp_print_axes(Printer *printer, unsigned taken) {
    const char *head = "internal static double[] Axes($1 v, double[] spare)";
    const char *letters = is_unity(printer) ? "xyzw" : "XYZW";
    print_gap(printer);
    print_line(printer,
               "%s => v.Length >= spare.Length ? v :", fill(head, (const char *[]){"double[]"}));
    print_line(printer, "    Fill(spare, v.Length > 0 ? v[0] : 0, v.Length > 1 ? v[1] : 0%s);",
               taken & (1U << 4) ? ", v.Length > 2 ? v[2] : 0" : "");
    const char *values = "";
    for (int axes = 1; axes <= 4; axes++) {
        values = format("%s, v.%c", values, letters[axes - 1]);
        if (taken & (1U << axes)) {
            print_line(printer, "%s => Fill(spare%s);%s",
                       fill(head, (const char *[]){vector_type(axes)}), axes == 1 ? ", v" : values,
                       axes == 1 ? " // Pads with 0." : "");
        }
    }
    print_line(printer, "static double[] Fill(double[] to, double x, double y = 0, double z = 0, "
                        "double w = 0) {");
    print_line(printer, "    for (int i = 0; i < to.Length; i++) "
                        "to[i] = i == 0 ? x : i == 1 ? y : i == 2 ? z : w;");
    print_line(printer, "    return to;");
    print_line(printer, "}");
}
