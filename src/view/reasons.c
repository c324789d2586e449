/* A sentence for each reason that the core records. */
#include "view/explain.h"

#include "view/language.h"
#include "view/template.h"

typedef struct reason_row {
    severity_t severity;
    const char *sentence;
} reason_row_t;

static const reason_row_t REASONS[SC_REASON_CODES] = {
    [SC_JUMP_FROM_GROUND] = {SEVERITY_NOTABLE,
                             TR_LATER("Jumped from the ground at {value m/s}, moving at {0 m/s}.")},
    [SC_JUMP_COYOTE] = {SEVERITY_NOTABLE, TR_LATER("Coyote jump: {value ticks} after leaving the "
                                                   "ledge; coyote time allows {limit whole}.")},
    [SC_JUMP_BUFFERED] = {SEVERITY_NOTABLE,
                          TR_LATER("Buffered jump: pressed {value ticks} ago; the "
                                   "buffer keeps a press for {limit ticks}.")},
    [SC_JUMP_TOO_LATE] = {SEVERITY_DECISIVE,
                          TR_LATER("No jump: pressed {value ticks} after leaving the ledge; coyote "
                                   "time allows {limit whole}.")},
    [SC_JUMP_SPENT] = {SEVERITY_DECISIVE,
                       TR_LATER("No jump: pressed in the air, {value ticks} after the last jump; "
                                "it needs ground within {limit ticks}.")},
    [SC_JUMP_NO_FOOTING] =
        {SEVERITY_DECISIVE,
         TR_LATER("No jump: a {value deg} slope gives no footing; the limit is {limit deg}.")},
    [SC_JUMP_TOO_EARLY] = {SEVERITY_DECISIVE,
                           TR_LATER("No jump: pressed {value ticks} before it could jump again; "
                                    "the buffer keeps a press for {limit whole}.")},
    [SC_JUMP_SHORT] = {SEVERITY_DECISIVE,
                       TR_LATER("The jump fell short: it hit {solid}, {value m} below the lip. It "
                                "took off {0 m} before the edge, rose {1 m} and covered {2 m}.")},
    [SC_JUMP_INTO_GAP] =
        {SEVERITY_DECISIVE,
         TR_LATER("The jump fell short: {value m} below the lip of {solid}, there is still {limit "
                  "m} to cross. It took off {0 m} before the edge, rose {1 m} and covered {2 m}.")},
    [SC_LANDED] =
        {SEVERITY_NOTABLE,
         TR_LATER(
             "Landed at {value m/s} after {0 ticks} in the air; it rose {1 m} and covered {2 m}.")},
    [SC_LEFT_GROUND] =
        {SEVERITY_NOTABLE,
         TR_LATER("Left the ground: it drops {value m}, and the snap reaches {limit m}.")},
    [SC_SNAPPED] =
        {SEVERITY_ROUTINE,
         TR_LATER("Snapped down {value m} to stay on the ground; the snap reaches {limit m}.")},
    [SC_STEPPED] = {SEVERITY_NOTABLE, TR_LATER("Stepped up {value m}; the limit is {limit m}.")},
    [SC_STEP_TOO_HIGH] =
        {SEVERITY_DECISIVE,
         TR_LATER(
             "No step: the top of {solid} is {value m} above the feet; the limit is {limit m}.")},
    [SC_STEP_NO_HEADROOM] =
        {SEVERITY_DECISIVE,
         TR_LATER(
             "No step: the {0 m} ledge has {value m} of headroom; the capsule needs {limit m}.")},
    [SC_STEP_TOO_STEEP] =
        {SEVERITY_DECISIVE,
         TR_LATER("No step: the top of {solid} slopes at {value deg}; the limit is {limit deg}.")},
    [SC_SLIDING] = {SEVERITY_DECISIVE,
                    TR_LATER(
                        "Sliding: {solid} slopes at {value deg}; footing ends at {limit deg}.")},
    [SC_WALL] =
        {SEVERITY_NOTABLE,
         TR_LATER("Touching a wall, {solid}: {value m/s} into it removed, {0 m/s} along it kept.")},
    [SC_CEILING] = {SEVERITY_DECISIVE,
                    TR_LATER("Hit a ceiling, {solid}: {value m/s} of upward speed removed.")},
    [SC_PUSHED_OUT] = {SEVERITY_DECISIVE,
                       TR_LATER("Pushed {value m} out of {solid}, by the shortest way.")},
    [SC_BODY_IN_WAY] = {SEVERITY_DECISIVE,
                        TR_LATER("A guard is in the way: {value m/s} into it removed.")},

    [SC_FLY_WAITING] =
        {SEVERITY_ROUTINE,
         TR_LATER("Jump has been held for {value ticks}; flight starts at {limit whole}.")},
    [SC_FLY_NO_BATTERY] =
        {SEVERITY_DECISIVE,
         TR_LATER("No flight: jump has been held for {value ticks}, but the battery is empty.")},
    [SC_FLY_STARTED] =
        {SEVERITY_NOTABLE,
         TR_LATER(
             "Flying: jump was held for {value ticks} in the air, with {0 whole} in the battery.")},
    [SC_FLY_RELEASED] = {SEVERITY_DECISIVE,
                         TR_LATER("Flight ended after {value ticks}: jump was released, with {0 "
                                  "whole} left in the battery.")},
    [SC_FLY_EMPTY] =
        {SEVERITY_DECISIVE,
         TR_LATER(
             "Flight ended after {value ticks}: the battery ran out, at {0 number} a second.")},
    [SC_FLY_CONTACT] = {SEVERITY_DECISIVE,
                        TR_LATER("Flight ended after {value ticks}: it hit "
                                 "{solid}, with {0 whole} left in the battery.")},
    [SC_ZONE_ENTERED] = {SEVERITY_NOTABLE,
                         TR_LATER("Entered the zone {value zone}: speed × {0 number}, noise × {1 "
                                  "number}, health {2 number} a second.")},
    [SC_IN_PIT] = {SEVERITY_NOTABLE,
                   TR_LATER(
                       "In the pit for {value ticks}; back to the start after {limit ticks}.")},
    [SC_TOUCHED_DEADLY] = {SEVERITY_DECISIVE,
                           TR_LATER(
                               "Touched {solid}, which is deadly: {value whole} health lost.")},
    [SC_HEALTH_GONE] = {SEVERITY_NOTABLE,
                        TR_LATER("Dead: input is ignored for another {limit ticks}.")},
    [SC_ON_PAD] = {SEVERITY_NOTABLE,
                   TR_LATER("Teleporting: input is ignored for another {0 ticks}.")},
    [SC_NO_LANTERN] = {SEVERITY_DECISIVE,
                       TR_LATER("No light: the lantern has not been picked up.")},
    [SC_ATTACK_LANDED] =
        {SEVERITY_DECISIVE,
         TR_LATER("Struck {who}: {value m} away, within {limit m}; {0 deg} off, within {1 deg}.")},
    [SC_ATTACK_TOO_FAR] = {SEVERITY_DECISIVE,
                           TR_LATER(
                               "The swing missed {who}: {value m} away; it reaches {limit m}.")},
    [SC_ATTACK_WIDE] =
        {SEVERITY_DECISIVE,
         TR_LATER("The swing missed {who}: {0 deg} off the hero's facing; it covers {1 deg}.")},
    [SC_ATTACK_BLOCKED] = {SEVERITY_DECISIVE,
                           TR_LATER("The swing missed {who}: {solid} is in the way.")},

    [SC_CAMERA_PULLED_IN] =
        {SEVERITY_ROUTINE,
         TR_LATER(
             "Camera pulled in by {solid}: {value m} of its {limit m} is free; the arm is {0 m}.")},
    [SC_CAMERA_RETURNING] = {SEVERITY_ROUTINE,
                             TR_LATER("Camera easing back out at rate {0 number}: "
                                      "the arm is {value m} of a free {limit m}.")},
    [SC_CAMERA_RAISED] = {SEVERITY_ROUTINE,
                          TR_LATER("Camera swung {0 deg} for room: {value m} is free behind, and "
                                   "the shortest arm is {limit m}.")},
    [SC_CAMERA_SQUEEZED] = {SEVERITY_NOTABLE,
                            TR_LATER("Camera squeezed by {solid}: the arm is {value m}, under its "
                                     "least of {limit m}, so the hero is see-through.")},
    [SC_CAMERA_DUCKED] =
        {SEVERITY_ROUTINE,
         TR_LATER("Camera's pivot lowered from {limit m} to {value m}, under {solid}.")},
    [SC_CAMERA_BEHIND] =
        {SEVERITY_NOTABLE,
         TR_LATER("Camera collision is off: {solid} is {value m} along the {limit m} arm.")},

    [SC_SIGHT_CLEAR] = {SEVERITY_DECISIVE,
                        TR_LATER("{who} sees {hero}: {value m} away, within {limit m}; {0 deg} "
                                 "off, within {1 deg}; line clear; seen for {2 s}.")},
    [SC_SIGHT_TOO_FAR] =
        {SEVERITY_ROUTINE,
         TR_LATER("{who} does not see {hero}: {value m} away; its range is {limit m}.")},
    [SC_SIGHT_WIDE] = {SEVERITY_ROUTINE,
                       TR_LATER("{who} does not see {hero}: {value m} away, but {0 deg} off its "
                                "facing; it sees {1 deg} to each side.")},
    [SC_SIGHT_BLOCKED] = {SEVERITY_ROUTINE,
                          TR_LATER("{who} does not see {hero}: {value m} away and {0 deg} off, "
                                   "but {solid} blocks the line.")},
    [SC_SIGHT_X_RAY] = {SEVERITY_DECISIVE,
                        TR_LATER("{who} sees {hero} through {solid}, as occlusion is off: {value "
                                 "m} away, within {limit m}; {0 deg} off, within {1 deg}.")},
    [SC_NOISE_HEARD] = {SEVERITY_DECISIVE,
                        TR_LATER(
                            "{who} heard {1 noise} {value m} away; the noise carries {limit m}.")},
    [SC_NOISE_TOO_FAR] =
        {SEVERITY_ROUTINE,
         TR_LATER("{who} did not hear {1 noise} {value m} away; the noise carries {limit m}.")},
    [SC_NOISE_MUFFLED] = {SEVERITY_DECISIVE,
                          TR_LATER("{who} did not hear {1 noise} {value m} away: "
                                   "{solid} muffles its {0 m} to {limit m}.")},
    [SC_NOISE_TOO_SLOW] =
        {SEVERITY_ROUTINE,
         TR_LATER("A quiet footstep: {value m/s}, and noise starts above {limit m/s}.")},
    [SC_NOISE_SNEAKING] = {SEVERITY_ROUTINE,
                           TR_LATER("A quiet footstep at {value m/s}: the hero is sneaking.")},
    [SC_GUARD_CHANGED] = {SEVERITY_NOTABLE,
                          TR_LATER("{who} changed from {limit mode} to {value mode}.")},
    [SC_GUARD_ARRIVED] = {SEVERITY_NOTABLE,
                          TR_LATER("{who} reached the place it remembers, {value m} off and within "
                                   "{limit m}, and looks round.")},
    [SC_GUARD_GAVE_UP] = {SEVERITY_DECISIVE,
                          TR_LATER("{who} stopped {0 m} short to look round: the trail is {value "
                                   "s} old, and it follows one for {limit s}.")},
    [SC_GUARD_FORGOT] = {SEVERITY_NOTABLE,
                         TR_LATER("{who} looked round for {value s}, found nothing and forgot.")},
    [SC_GUARD_STUNNED] = {SEVERITY_NOTABLE, TR_LATER("{who} is stunned for another {value s}.")},
    [SC_GUARD_DETOUR] =
        {SEVERITY_ROUTINE,
         TR_LATER("{who} takes a path of {value m}, since the straight {limit m} is blocked.")},
    [SC_GUARD_NO_PATH] = {SEVERITY_NOTABLE,
                          TR_LATER(
                              "{who} finds no path to its goal; it can get to {value m} from it.")},
    [SC_SWING_HIT] = {SEVERITY_DECISIVE,
                      TR_LATER(
                          "{who} hit {hero} for {0 number}: {value m} away, within {limit m}.")},
    [SC_SWING_TOO_FAR] =
        {SEVERITY_DECISIVE,
         TR_LATER("{who} swung and missed: {value m} away; its club reaches {limit m}.")},
    [SC_SWING_BLOCKED] = {SEVERITY_DECISIVE,
                          TR_LATER("{who} swung and missed: {solid} is in the way.")},

    [SC_ANIM_CHANGED] = {SEVERITY_ROUTINE,
                         TR_LATER("Animation: {1 motion} to {0 motion}, over {2 s}.")},

    [SC_SIGHT_TOO_STEEP] = {SEVERITY_ROUTINE,
                            TR_LATER("{who} does not see {hero}: {value m} away, but {0 deg} "
                                     "above level; it sees {1 deg} up and down.")},
    [SC_NOISE_LANDING] =
        {SEVERITY_NOTABLE,
         TR_LATER("A loud landing: {value m/s} is over {limit m/s}, and the noise carries {0 m}.")},
    [SC_FELL] = {SEVERITY_DECISIVE, TR_LATER("Fell into the pit, {value m} below where it last "
                                             "stood; back to the start in {limit ticks}.")},
    [SC_ZONE_KILLED] =
        {SEVERITY_DECISIVE,
         TR_LATER("Died in the zone {value zone}, which takes {-0 number} health a second.")},
    [SC_PICKED_UP] = {SEVERITY_DECISIVE,
                      TR_LATER("Picked up the lantern: {value m} away, within {limit m}.")},
    [SC_GUARD_DEAD_END] = {SEVERITY_DECISIVE,
                           TR_LATER(
                               "{who} has no path to its goal, {value m} away, and {0 response}.")},
    [SC_GUARD_NO_PROGRESS] =
        {SEVERITY_DECISIVE,
         TR_LATER("{who} has made no progress for {value s}, with {1 m} to go, and {0 response}.")},
    [SC_GUARD_GOAL_TAKEN] =
        {SEVERITY_DECISIVE,
         TR_LATER("{who} finds {1 actor} standing on its goal, {value m} away, and {0 response}.")},
    [SC_GUARD_GIVES_WAY] = {SEVERITY_DECISIVE,
                            TR_LATER("{who} gives way to {0 actor}, who has no room to pass.")},
    [SC_HIDDEN_BY_SHADOW] = {SEVERITY_DECISIVE,
                             TR_LATER("The shadow hides {hero} from {who}: {value m} away; it "
                                      "sees {limit m} into shadow, and {0 m} in the light.")},
    [SC_THROW_BUSY] = {SEVERITY_DECISIVE,
                       TR_LATER("No throw: the last stone is still in the air, after {value s}.")},
    [SC_STONE_LANDED] =
        {SEVERITY_DECISIVE,
         TR_LATER("The stone landed on {solid}, {value m} away; the noise carries {0 m}.")},
    [SC_STONE_LOST] = {SEVERITY_DECISIVE,
                       TR_LATER(
                           "The stone made no noise: it found nothing to land on in {value s}.")},
    [SC_SHOUT_HEARD] = {SEVERITY_DECISIVE,
                        TR_LATER("{who} heard {0 actor} shout about a place {value m} away.")},
    [SC_SHOUT_TOO_FAR] =
        {SEVERITY_NOTABLE,
         TR_LATER(
             "{0 actor} did not hear {who} shout: {value m} away; a shout carries {limit m}.")},
    [SC_GUARD_PAUSES] =
        {SEVERITY_ROUTINE,
         TR_LATER(
             "{who} has stood at patrol point {0 whole} for {value s}; its wait is {limit s}.")},
    [SC_GUARD_WEDGED] = {SEVERITY_DECISIVE,
                         TR_LATER("{who} is wedged where it cannot walk, and scrambles out.")},
    [SC_GUARD_FELL_OUT] = {SEVERITY_DECISIVE,
                           TR_LATER(
                               "{who} fell {value m} below the level, and is back at its post.")},
    [SC_TRIGGER_FIRED] = {SEVERITY_DECISIVE, TR_LATER("Set off {0 trigger}.")},
    [SC_TRIGGER_REFUSED] = {SEVERITY_DECISIVE, TR_LATER("Did not set off {0 trigger}: {refusal}.")},
    [SC_TRIGGER_NEEDS_USE] = {SEVERITY_DECISIVE,
                              TR_LATER(
                                  "Within reach of {0 trigger}, which waits for the use button.")},
    [SC_TRIGGER_SPENT] = {SEVERITY_DECISIVE,
                          TR_LATER("Did not set off {0 trigger}: it works only once.")},
    [SC_TRIGGER_NEEDS_BLOW] = {SEVERITY_DECISIVE,
                               TR_LATER("Within reach of {0 trigger}, which waits for the sword.")},
    [SC_TRIGGER_DELAYED] = {SEVERITY_DECISIVE,
                            TR_LATER("Started {0 trigger}, which fires in {value s}.")},
    [SC_TRIGGER_BUSY] = {SEVERITY_DECISIVE,
                         TR_LATER(
                             "Did not set off {0 trigger}: it is busy for another {value s}.")},
    [SC_SOLID_SHUT] = {SEVERITY_DECISIVE, TR_LATER("The way through {solid} stays shut: {while}.")},
    [SC_SOLID_MOVING] = {SEVERITY_DECISIVE, TR_LATER("In the way: {solid} is still moving.")},
    [SC_SOLID_IDLE] = {SEVERITY_DECISIVE,
                       TR_LATER("Standing on {solid}, which stays put: {while}.")},
    [SC_SOLID_ABSENT] = {SEVERITY_DECISIVE,
                         TR_LATER("Passing through {solid}, which is not there: {while}.")},
    [SC_SOLID_KEPT_AWAY] =
        {SEVERITY_DECISIVE,
         TR_LATER("No room for {solid} to appear: {who} is in its place, so it waits.")},
    [SC_SOLID_PUSHED] = {SEVERITY_NOTABLE, TR_LATER("Pushed by {solid}, at {value m/s}.")},
    [SC_SOLID_BLOCKED] =
        {SEVERITY_DECISIVE,
         TR_LATER("No room for {solid} to move: it has {who} against {0 solid}, so it waits.")},
    [SC_CRUSHED] = {SEVERITY_DECISIVE,
                    TR_LATER("No room: {who} was crushed between {solid} and {0 solid}.")},
    [SC_GAP_TOO_NARROW] =
        {SEVERITY_DECISIVE,
         TR_LATER(
             "Too narrow: the gap beside {solid} is {value m} wide; the capsule needs {limit m}.")},
    [SC_CANNOT_STAND] =
        {SEVERITY_DECISIVE,
         TR_LATER("Cannot stand: {value m} of room, {limit fixed} needed, under {solid}.")},
    [SC_CANNOT_WIDEN] = {SEVERITY_DECISIVE,
                         TR_LATER("Cannot widen: {solid} leaves no room for a radius of {limit m}, "
                                  "so it stays {value m}.")},
    [SC_ROUTE_GAVE_UP] =
        {SEVERITY_NOTABLE,
         TR_LATER(
             "The route's step at line {0 whole} timed out after {value s}, with {1 m} to go.")},

    [SC_JUMP_IN_AIR] = {SEVERITY_NOTABLE,
                        TR_LATER("Air jump {value whole} of {limit whole}, at {0 m/s}.")},
    [SC_JUMP_RELEASED] =
        {SEVERITY_NOTABLE,
         TR_LATER("Jump cut short: let go after {1 ticks}, so {value m/s} upward became {0 m/s}.")},
    [SC_DASHED] = {SEVERITY_NOTABLE, TR_LATER("Dashing at {value m/s} for {limit ticks}.")},
    [SC_DASH_OFF] = {SEVERITY_DECISIVE, TR_LATER("No dash: dash.speed is 0; try 12.")},
    [SC_DASH_TOO_SOON] =
        {SEVERITY_DECISIVE,
         TR_LATER(
             "No dash: the last one started {value ticks} ago; the cooldown is {limit whole}.")},
    [SC_DASH_SPENT] = {SEVERITY_DECISIVE,
                       TR_LATER("No dash: it has had its one for this time in the air.")},
    [SC_CLIMB_STARTED] = {SEVERITY_NOTABLE,
                          TR_LATER("Took hold of {solid}, to climb at {value m/s}.")},
    [SC_CLIMB_ENDED] = {SEVERITY_NOTABLE, TR_LATER("Left {solid}: {value climb_end}.")},
    [SC_CLIMB_OFF] = {SEVERITY_DECISIVE, TR_LATER("No climb: climb.speed is 0.")},
    [SC_CLIMB_NOT_FACING] = {SEVERITY_DECISIVE,
                             TR_LATER("No climb: heading {value deg} off square to {solid}; it "
                                      "takes hold within {limit deg}.")},
    [SC_CLIMB_TOO_FAST] =
        {SEVERITY_ROUTINE,
         TR_LATER("No climb yet: rising at {value m/s}; it takes hold under {limit m/s}.")},
    [SC_CLIMB_BLOCKED] = {SEVERITY_DECISIVE, TR_LATER("Cannot climb higher: {solid} is overhead.")},
    [SC_NOISE_CROUCHED] = {SEVERITY_ROUTINE,
                           TR_LATER("A quiet footstep at {value m/s}: the hero is crouched.")},
    [SC_CAMERA_CENTRED] =
        {SEVERITY_ROUTINE,
         TR_LATER("Camera's shoulder cut from {limit m} to {value m}, beside {solid}.")},
};

/* Where a number stands for "none", or marks a special case, the usual sentence would mislead. */
static const char *special_jump(const sc_reason *reason) {
    if (reason->code == SC_JUMP_FROM_GROUND && reason->more[1] > 0) {
        return TR_LATER("Jumped out from between two steep faces, at {value m/s}.");
    }
    if ((reason->code == SC_JUMP_SPENT || reason->code == SC_JUMP_TOO_LATE) &&
        reason->more[1] > 0) {
        return TR_LATER("No jump: it has no air jump left, of {1 whole}.");
    }
    if (reason->code == SC_JUMP_NO_FOOTING && reason->value == 0) {
        return TR_LATER("No jump: it has not touched the ground since it was placed.");
    }
    if (reason->code == SC_JUMP_SHORT && reason->more[0] < 0) {
        return TR_LATER("The jump fell short: it hit {solid}, {value m} below the lip. It took off "
                        "{-0 m} past the edge, rose {1 m} and covered {2 m}.");
    }
    if (reason->code == SC_JUMP_INTO_GAP && reason->more[0] < 0) {
        return TR_LATER(
            "The jump fell short: {value m} below the lip of {solid}, there is still {limit m} to "
            "cross. It took off {-0 m} past the edge, rose {1 m} and covered {2 m}.");
    }
    return NULL;
}

static const char *special_footing(const sc_reason *reason) {
    if (reason->code == SC_LEFT_GROUND && reason->value < 0) {
        return TR_LATER("Walked off a ledge, with no ground near below.");
    }
    if (reason->code == SC_LEFT_GROUND && reason->more[0] > reason->more[1]) {
        return TR_LATER("Left the ground: below is a {0 deg} slope; footing ends at {1 deg}.");
    }
    if (reason->code == SC_LEFT_GROUND && reason->limit == 0) {
        return TR_LATER("Left the ground: it drops {value m}, and the snap is off.");
    }
    if (reason->code == SC_LEFT_GROUND && reason->value < reason->limit) {
        return TR_LATER("Left the ground: it drops only {value m}, but the capsule is held off it "
                        "by something that gives no footing.");
    }
    if (reason->code == SC_STEP_TOO_HIGH && reason->more[0] > 0) {
        return TR_LATER("No step: the top of {solid} is {value m} above the ground before it; the "
                        "limit is {limit m}.");
    }
    if (reason->code == SC_STEP_TOO_STEEP && reason->more[1] > 0) {
        return TR_LATER(
            "No step: the ledges of {solid} climb at {value deg}; the stair limit is {limit deg}.");
    }
    if (reason->code == SC_SLIDING && reason->more[1] > 0) {
        return TR_LATER(
            "Wedged: {solid} slopes at {value deg}, too steep to stand on; a jump gets out.");
    }
    if (reason->code == SC_SLIDING && reason->more[0] > 0) {
        return TR_LATER(
            "Too steep to walk up: {solid} slopes at {value deg}; the limit is {limit deg}.");
    }
    if (reason->code == SC_STEP_NO_HEADROOM && reason->more[0] == 0) {
        return TR_LATER("No headroom: {solid} leaves {value m}; the capsule needs {limit m}.");
    }
    return NULL;
}

static const char *special_guard(const sc_reason *reason) {
    if (reason->code == SC_SIGHT_TOO_FAR && reason->limit == 0) {
        return TR_LATER("{who} has nobody to see.");
    }
    if (reason->code == SC_SIGHT_TOO_STEEP && reason->more[0] < 0) {
        return TR_LATER("{who} does not see {hero}: {value m} away, but {-0 deg} below level; it "
                        "sees {1 deg} up and down.");
    }
    if (reason->code == SC_SWING_TOO_FAR && reason->limit == 0) {
        return TR_LATER("{who} swung and missed: there is nobody to hit.");
    }
    if (reason->code == SC_GUARD_WEDGED && reason->value == 0) {
        return TR_LATER("{who} is wedged where it cannot walk, and finds no way out.");
    }
    return NULL;
}

static const char *special_move(const sc_reason *reason) {
    if (reason->code == SC_DASH_SPENT && reason->value > 0) {
        return TR_LATER("No dash: the hero is flying.");
    }
    if (reason->code == SC_CLIMB_BLOCKED && reason->value > 0) {
        return TR_LATER("Cannot climb higher: {solid} ends here, with no ledge to step onto.");
    }
    return NULL;
}

static const char *special_sentence(const sc_reason *reason) {
    if (reason->code >= SC_JUMP_IN_AIR && reason->code <= SC_CLIMB_BLOCKED) {
        return special_move(reason);
    }
    if (reason->code == SC_FLY_CONTACT && reason->more[1] == SC_CONTACT_GROUND) {
        return TR_LATER("Flight ended after {value ticks}: it landed on {solid}, with {0 whole} "
                        "left in the battery.");
    }
    if (reason->code == SC_ROUTE_GAVE_UP && reason->more[2] == 0) {
        return TR_LATER(
            "The route's step at line {0 whole} was given up after {value s} without progress.");
    }
    if (reason->code == SC_ROUTE_GAVE_UP && reason->more[1] < 0) {
        return TR_LATER("The route's step at line {0 whole} timed out after {value s}.");
    }
    if (reason->code == SC_SOLID_MOVING && reason->value > 0) {
        return TR_LATER("In the way: {solid} pauses, and moves on in {value s}.");
    }
    if (reason->code == SC_FELL && reason->value == 0) {
        return TR_LATER("Fell into the pit; back to the start in {limit ticks}.");
    }
    if (reason->actor >= 0) {
        return special_guard(reason);
    }
    if (reason->code == SC_ANIM_CHANGED && reason->limit > 0) {
        return TR_LATER("Animation: {1 motion} to {0 motion}, over {2 s}; at {value m/s} the speed "
                        "has crossed {limit m/s}.");
    }
    return reason->code <= SC_JUMP_INTO_GAP ? special_jump(reason) : special_footing(reason);
}

bool reason_refuses_press(const sc_reason *reason) {
    return reason->code >= SC_JUMP_TOO_LATE && reason->code <= SC_JUMP_NO_FOOTING;
}

severity_t reason_severity(sc_reason_code code) {
    return REASONS[code].severity;
}

short_string_t explain_reason(const tick_view_t *tick_view, const sc_reason *reason) {
    const char *special = special_sentence(reason);
    short_string_t sentence =
        template_fill_about(special ? special : REASONS[reason->code].sentence, tick_view, reason);
    if (reason_refuses_press(reason) && reason->more[0] > 0) {
        const int32_t pressed = tick_view_tick(tick_view) - (int32_t)reason->more[0];
        short_string_add(&sentence, " %s",
                         short_string_of(tr("The press was at tick %d."), pressed).text);
    }
    return sentence;
}
