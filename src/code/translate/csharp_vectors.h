/* The C# that lets a game pass and read its engine's vectors, where the library has arrays. */
#pragma once

#include "code/translate/printer.h"

static inline bool is_unity(const Printer *printer) {
    return printer->language == &unity_language;
}

/* With `axes` above 0, vectors have the engine's type. */
const char *csharp_parameters(const Printer *printer, const Function *function, int axes);
/* The property that gives a public field in the engine's type, or null if it has none. */
const char *csharp_accessor(const Printer *printer, const Variable *field);
/* Gives each public vector in the engine's type too. */
void csharp_print_accessors(Printer *printer, const Class *class);
void csharp_print_overloads(Printer *printer, const Function *method);
void csharp_print_answers(Printer *printer, const Function *method);
/* Prints the functions that turn any argument into an array. */
void csharp_print_axes(Printer *printer);
