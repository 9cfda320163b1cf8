#include "scan/wording.h"

#include "base/memory.h"
#include "formats/source/token_ends.h"
#include "scan/edits.h"

#include <math.h>

enum { MOST_NAMED = 3 }; /* of the ignored paths, in a summary */

const char *kind_name(const Finding *finding) {
    static const char *const names[] = {"lerp", "decay", "spring", "step", "step"};
    return names[finding->motion.kind];
}

/* `ratio` is the metric at the higher rate over that at ref-fps. */
static const char *compared(double ratio, const char *const words[3], double fps) {
    bool is_more = ratio > 1;
    double times = is_more ? ratio : 1 / ratio;
    const char *rates = format("at %g fps %s at %g", fps, times >= 1.5 ? "as" : "than", fps / 2);
    if (times >= 1.5) {
        return format("%s as %s %s",
                      fabs(times - 2) < 0.05 ? (is_more ? "twice" : "half")
                      : ratio < 99           ? format("%.2g times", ratio)
                                             : "many times",
                      words[0], rates);
    }
    return format("%.2g%% %s %s", 100 * fabs(ratio - 1), words[is_more ? 1 : 2], rates);
}

const char *headline_of(const Finding *finding) {
    static const char *const speed[] = {"fast", "faster", "slower"};
    static const char *const distance[] = {"far", "further", "less far"};
    Effect effect = finding->effect;
    switch (effect.tuned > 0 && effect.other > 0 ? effect.kind : EFFECT_NONE) {
    case EFFECT_HALFWAY:
    case EFFECT_TURN:
        return compared(effect.tuned / effect.other, speed, effect.fps);
    case EFFECT_SECOND:
        return compared(effect.other / effect.tuned, speed, effect.fps);
    case EFFECT_TRAVEL:
    case EFFECT_PEAK:
        return format("goes %s", compared(effect.other / effect.tuned, distance, effect.fps));
    default:
        if (effect.kind == EFFECT_BLOWS_UP) {
            return format("blows up at %g fps, though not at %g", effect.fps, effect.fps / 2);
        }
        return !finding->motion.has_dt && effect.kind == EFFECT_NONE && finding->motion.count == 1
                   ? compared(2, speed, effect.fps)
                   : format("moves differently at %g fps than at %g", effect.fps, effect.fps / 2);
    }
}

const char *detail_of(const Finding *finding) {
    WordList parts = word_list();
    if (finding->effect.kind != EFFECT_NONE && finding->effect.kind != EFFECT_BLOWS_UP) {
        list_add(&parts, effect_text(finding->effect));
    }
    if (finding->assumed) {
        list_add(&parts, format("if %s", finding->assumed));
    } else if (isnan(finding->effect.share) && finding->motion.has_dt && finding->edit_count > 0) {
        list_add(&parts, "by how much depends on values that are not in the source");
    } else if (finding->known.count > 0) {
        list_add(&parts, format("with %s", listed(finding->known, "and")));
    }
    return parts.count > 0 ? join(parts.words, ", ") : NULL;
}

static const char *lines_of(const Finding *finding, size_t edit_count) {
    const char *text = finding->script->tokens.text;
    size_t start = finding->first->offset;
    size_t end = finding->last->offset;
    if (finding->edit_count > 0 && finding->edits[0].start < start) {
        start = finding->edits[0].start;
    }

    while (start > 0 && !is_line_end(text[start - 1])) {
        start--;
    }
    end += strcspn(text + end, "\r\n");
    return with_edits(finding->script, start, end, finding->edits, edit_count);
}

const char *lines_before(const Finding *finding) {
    return lines_of(finding, 0);
}

const char *lines_after(const Finding *finding) {
    return finding->edit_count > 0 ? lines_of(finding, finding->edit_count) : NULL;
}

const char *counted(size_t count, const char *noun) {
    return format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const char *what_was_read(const Scan *scan) {
    Entries entries = scan->entries;
    return format(
        "%s, with %s%s", counted(scan->file_count, "file"),
        counted(entries.frame_callbacks, "frame callback"),
        entries.fixed_ticks ? format(" and %s", counted(entries.fixed_ticks, "fixed tick")) : "");
}

static void add_omissions(WordList *lines, const Scan *scan) {
    LeftOutList ignored = scan->omissions.ignored;
    LeftOutList skipped = scan->omissions.skipped;
    if (scan->capped > 0) {
        list_add(lines, format("Left alone %s, since %s holds the game to %g fps.",
                               counted(scan->capped, "motion"), scan->cap->place, scan->cap->fps));
    }
    if (scan->silenced > 0) {
        list_add(lines, format("Comments silenced %zu more.", scan->silenced));
    }
    WordList names = word_list();
    for (size_t i = 0; i < ignored.count && i < MOST_NAMED; i++) {
        list_add(&names, format("%s (%s)", ignored.items[i].path, ignored.items[i].reason));
    }
    if (ignored.count > MOST_NAMED) {
        list_add(&names, format("%zu more", ignored.count - MOST_NAMED));
    }
    if (ignored.count > 0) {
        list_add(lines, format("Ignored %s. To scan one, name it.", listed(names.words, "and")));
    }
    if (skipped.count > 0) {
        list_add(lines, format("Skipped %s that could not be understood:",
                               counted(skipped.count, "file")));
    }
    for (size_t i = 0; i < skipped.count && i < MOST_NAMED; i++) {
        list_add(lines, format("  %s: %s", skipped.items[i].path, skipped.items[i].reason));
    }
    if (skipped.count > MOST_NAMED) {
        list_add(lines, "  --format json lists them all.");
    }
}

Words summary_of(const Scan *scan) {
    WordList lines = word_list();
    size_t patched = 0;
    for (size_t i = 0; i < scan->count; i++) {
        patched += !scan->findings[i].obstacle;
    }
    list_add(&lines, scan->count == 0 ? format("Nothing found in %s.", what_was_read(scan))
                                      : format("%s in %s.", counted(scan->count, "finding"),
                                               what_was_read(scan)));
    add_omissions(&lines, scan);
    if (scan->count > 0) {
        list_add(&lines, format("The replacements keep the feel that you have at %g fps; ref-fps=N "
                                "names another rate.",
                                scan->options.ref_fps));
    }
    if (patched > 0) {
        list_add(&lines, format("To mend %s, add --diff and pipe it to git apply.",
                                patched < scan->count ? format("%zu of them", patched)
                                : patched > 1         ? "them all"
                                                      : "it"));
    }
    return lines.words;
}
