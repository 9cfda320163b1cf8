#include "code/translate/csharp_vectors.h"

#include <string.h>

/* Returns the engine's type with so many axes. One axis is a plain number. */
static const char *vector_type(int axes) {
    return axes == 1 ? "double" : axes == 4 ? "Quaternion" : format("Vector%d", axes);
}

static const char *vector_of(const char *array, int axes) {
    return format("new %s(%s)", vector_type(axes), items_of("(float)$1", array, axes));
}

/* A follower in space also works on a line or a plane. Any other has one type of vector. */
static int most_axes(const Class *class) {
    int axes = class->fields.items[0]->type.length;
    return axes > 0 ? axes : 3;
}

const char *csharp_accessor(const Printer *printer, const Variable *field) {
    const char *array = variable_name(printer, field);
    if (field->role != ROLE_PUBLIC_FIELD || field->type.kind != TYPE_ARRAY) {
        return NULL;
    }
    return strcmp(array, "X") == 0   ? "Position"
           : strcmp(array, "V") == 0 ? "Velocity"
           : strcmp(array, "Q") == 0
               ? "Rotation"
               : format("%s%s", array, field->type.length == 4 ? "Rotation" : "Vector");
}

void csharp_print_accessors(Printer *printer, const Class *class) {
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = class->fields.items[i];
        const char *array = variable_name(printer, field);
        const char *name = csharp_accessor(printer, field);
        int axes = field->type.length;
        if (name) {
            print_line(printer, "public %s %s => %s;", vector_type(axes), name,
                       vector_of(array, axes));
        }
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

static void print_answer_of(Printer *printer, const Function *method, int axes, const char *type,
                            const char *result) {
    const char *arguments = parameter_names(printer, method);
    bool has_shortcut = axes == 1 && method->owner->follow_number;
    print_line(printer, "public %s %s(%s) => %s%s(%s) ? %s : throw Refusal();", type,
               answer_name(printer, method), csharp_parameters(printer, method, axes),
               has_shortcut ? "FollowNumber(to, dt) || " : "", function_name(printer, method),
               arguments, result);
}

void csharp_print_answers(Printer *printer, const Function *method) {
    const char *field = variable_name(printer, method->answer);
    const char *name = answer_name(printer, method);
    int most = method->answer->type.length;
    print_answer_of(printer, method, 0, type_name(printer, method->answer->type), field);
    for (int axes = most; most > 0 && axes >= fewest_axes(method->owner); axes--) {
        print_answer_of(printer, method, axes, vector_type(axes),
                        axes == 1      ? format("%s[0]", field)
                        : axes == most ? csharp_accessor(printer, method->answer)
                                       : vector_of(field, axes));
    }
    if (most == 0 || most == 3) {
        const char *parameters = csharp_parameters(printer, method, 1);
        print_line(printer, "public float %s(float%s) => (float)%s((double)%s);", name,
                   parameters + strlen("double"), name, parameter_names(printer, method));
    }
}

/* Returns a bit for each number of axes that a user may pass. */
static unsigned axes_taken(const Module *module) {
    unsigned taken = 0;
    for (size_t i = 0; i < module->class_count; i++) {
        const Class *class = module->classes[i];
        for (size_t j = 0; class->init && j < class->fields.count; j++) {
            const Variable *field = class->fields.items[j];
            int axes = field->type.length;
            if (starts_with(field->name, "given")) {
                taken |= (2U << axes) - (1U << (most_axes(class) == 3 ? 1 : axes));
            }
        }
    }
    return taken;
}

void csharp_print_axes(Printer *printer) {
    unsigned taken = axes_taken(printer->module);
    const char *head = "internal static double[] Axes($1 v, double[] spare)";
    const char *letters = is_unity(printer) ? "xyzw" : "XYZW";
    print_gap(printer);
    print_comment(printer, "These copy any vector into `spare`. Other axes are 0.");
    print_line(printer,
               "%s => v.Length >= spare.Length ? v :", fill(head, (const char *[]){"double[]"}));
    print_line(printer, "    Fill(spare, v.Length > 0 ? v[0] : 0, v.Length > 1 ? v[1] : 0%s);",
               taken & (1U << 4) ? ", v.Length > 2 ? v[2] : 0" : "");
    const char *values = "";
    for (int axes = 1; axes <= 4; axes++) {
        values = format("%s, v.%c", values, letters[axes - 1]);
        if (taken & (1U << axes)) {
            print_line(printer, "%s => Fill(spare%s);",
                       fill(head, (const char *[]){vector_type(axes)}), axes == 1 ? ", v" : values);
        }
    }
    print_gap(printer);
    print_line(printer,
               "static double[] Fill(double[] to, double x, double y = 0, double z = 0%s) {",
               taken & (1U << 4) ? ", double w = 0" : "");
    AxisRange range = axis_range(printer->module);
    for (int i = 0; i < range.most; i++) {
        print_line(printer, "    %sto[%d] = %c;",
                   i < range.fewest ? "" : format("if (to.Length > %d) ", i), i, "xyzw"[i]);
    }
    print_text(printer, "    return to;\n}");
}
