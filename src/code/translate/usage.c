#include "code/translate/usage.h"

#include "base/memory.h"

#include <string.h>

#define EACH_FRAME "Every frame."
#define STEP "step(dt) # " EACH_FRAME
#define AIM "set_target(target) # At the start, and when the target jumps."
#define PLACE "place(start) # To start somewhere else."
#define PLACE_MOVING "place(start, start_velocity) # To start somewhere else."
#define FOLLOW "now = follow(target, dt) x # " EACH_FRAME

/* A line is: [result =] [part.]method(arguments) [C's field] [# remark], or: result = field.
 * The tests run them all, and know a value for each name that is passed. */
static const struct {
    const char *recipe, *lines[5];
} usages[] = {
    {"decay", {AIM, PLACE, FOLLOW}},
    {"spring", {AIM, PLACE_MOVING, FOLLOW}},
    {"chase", {AIM, PLACE_MOVING, FOLLOW}},
    {"leash", {AIM, PLACE, FOLLOW}},
    {"camera",
     {"eye.set_target(eye_target) # At the start, and when a target jumps.",
      "look.set_target(look_target)", "eye = eye.follow(eye_target, dt) x # " EACH_FRAME,
      "look = look.follow(look_target, dt) x"}},
    {"orbit",
     {"set_distance(8) # When the player zooms.",
      "eye = follow(pivot, yaw, pitch, dt) eye # Every frame. Angles are in radians.",
      "look = look # Point the camera here."}},
    {"zoom", {"notch(1) # For each click of the wheel.", STEP, "now = x"}},
    {"rotate",
     {"set_target(target_rotation) # At the start, and when the target jumps.",
      "now = follow(target_rotation, dt) q # " EACH_FRAME}},
    {"ease", {"set_target(10) # Starts a tween.", STEP, "now = x"}},
    {"move",
     {"set_stick(stick) # " EACH_FRAME,
      "travel = slide(wall_normal, dt) displacement # The normal is zero with no wall."}},
    {"jump",
     {"set_held(key_is_down) # " EACH_FRAME,
      "dy = move(on_floor, on_ceiling, dt) # Move the body up by this."}},
    {"glide", {"set_open(key_is_down) # " EACH_FRAME, "step(dt)", "fall_speed = velocity"}},
    {"fling",
     {"drag(20) # When the finger moves.", "throw(900) # When it lifts, at this velocity.", STEP,
      "now = x"}},
    {"magnet", {"set_stick(stick) # " EACH_FRAME, "step(dt)", "cursor = x"}},
    {"pendulum", {"kick(2) # When it is hit, in rad/s.", STEP, "angle = angle"}},
    {"wobble", {"hit(0.5) # When it is hit.", STEP, "now = x"}},
    {"shake", {"hit(0.5) # When something hits. 1 is the most.", STEP, "dx = x", "dy = y"}},
    {"bob", {"set_speed(ground_speed) # " EACH_FRAME, "step(dt)", "dx = x", "dy = y"}},
    {"hitstop",
     {"hit(0.08) # When a blow lands.",
      "step(unscaled_dt) # In real time: the game's own stops with it.",
      "time_scale = scale # Give this to the engine."}},
    {"counter", {"add(100) # When the player scores.", STEP, "shown = shown"}},
    {"healthbar",
     {"damage(30) # When the player is hurt.", STEP, "chip = chip", "health = health"}},
    {"heartbeat", {"set_health(0.1) # When it changes, from 0 to 1.", STEP, "pulse = pulse"}},
    {"swap", {"select(2) # When the player picks an item.", STEP, "lowered = lowered"}},
    {"hold", {"set_held(key_is_down) # " EACH_FRAME, "step(dt)", "progress = progress"}},
};

/* Cuts off what comes before `mark`, and returns it. It returns null if there is no such mark. */
static const char *take_until(const char **text, const char *mark) {
    const char *start = *text;
    const char *found = strstr(start, mark);
    *text = found ? found + strlen(mark) : start;
    return found ? copy_text(start, (size_t)(found - start)) : NULL;
}

static UsageLine parse_line(const char *text) {
    const char *before_remark = take_until(&text, " # ");
    const char *code = before_remark ? before_remark : text;
    UsageLine line = {.remark = before_remark ? text : "", .result = take_until(&code, " = ")};
    const char *callee = take_until(&code, "(");
    line.is_call = callee != NULL;
    line.name = callee ? callee : code;
    line.part = take_until(&line.name, ".");
    if (line.is_call) {
        line.arguments = split(take_until(&code, ")"), ',');
        line.in_c = *code ? code + 1 : NULL;
    }
    return line;
}

Usage usage_of(const char *recipe) {
    Usage usage = {NEW_ARRAY(), 0};
    for (size_t i = 0; i < COUNT(usages); i++) {
        for (size_t j = 0; strcmp(usages[i].recipe, recipe) == 0 && usages[i].lines[j]; j++) {
            APPEND(usage.lines, usage.count) = parse_line(usages[i].lines[j]);
        }
    }
    return usage;
}
