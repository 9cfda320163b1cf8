#include "code/function/template.h"

#include "base/names.h"
#include "base/output.h"

#include <string.h>

static const TemplateValue *value_at(const char *at, const TemplateValue *values) {
    for (; *at == '@' && values->name; values++) {
        if (starts_with(at + 1, values->name) && at[1 + strlen(values->name)] == '@') {
            return values;
        }
    }
    return NULL;
}

const char *fill_template(const char *template, const TemplateValue *values, Words flags) {
    Output out = output_to_memory();
    int hidden = 0; /* how many of the open brackets are in text that is left out */
    for (const char *at = template; *at;) {
        const TemplateValue *value = value_at(at, values);
        if (starts_with(at, "[[")) {
            bool negates = at[2] == '!';
            const char *flag = at + 2 + negates;
            size_t length = strcspn(flag, ":");
            bool is_set = find_name(flags, copy_text(flag, length)) >= 0;
            hidden += hidden > 0 || is_set == negates;
            at = flag + length + 1;
        } else if (starts_with(at, "]]")) {
            hidden -= hidden > 0;
            at += 2;
        } else {
            if (hidden == 0) {
                put(&out, value ? value->text : copy_text(at, 1));
            }
            at += value ? strlen(value->name) + 2 : 1;
        }
    }
    return output_text(&out);
}
