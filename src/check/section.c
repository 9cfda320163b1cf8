#include "check/section.h"

bool request_at_rates(const SectionRun *run, Request *request, Error *error) {
    const char *rates = run->section->rates ? run->section->rates : DEFAULT_RATES;
    *request = run->request;
    request->dt.count = 0;
    return parse_rates(rates, false, &request->fps, error) || blame_key("--fps", "rates", error);
}

Limit section_tolerance(const Section *section) {
    return (Limit){section->tolerance, section->tolerance_is_share};
}

bool has_key(const Section *section, SectionKey key) {
    return section->keys_given >> key & 1;
}

bool has_metric(const Section *section) {
    bool found = false;
    for (size_t i = 0; i < section->claim_count; i++) {
        found = found || section->claims[i].kind == CLAIM_METRIC;
    }
    return found;
}
