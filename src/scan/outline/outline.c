#include "scan/outline/outline.h"

#include "base/memory.h"
#include "scan/outline/readers.h"

bool outline_script(Script *script) {
    script->blocks = NEW_ARRAY();
    script->statements = NEW_ARRAY();
    script->calls = NEW_ARRAY();
    Outliner outliner = {.script = script};
    Span all = {script->tokens.items, script->tokens.items + script->tokens.count};
    open_block(&outliner, BLOCK_FILE, all.first, (Span){all.first, all.first}, all.first);
    if (script_is(script, SOURCE_LUA)) {
        outline_by_keywords(&outliner, all);
    } else if (script_is(script, SOURCE_GDSCRIPT)) {
        outline_by_indents(&outliner, all);
    } else {
        outline_by_braces(&outliner, all);
    }
    close_block(&outliner, all.end);
    return !outliner.is_too_deep;
}
