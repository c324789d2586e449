#include "view/signs.h"

#include <string.h>

#include "game/triggers.h"
#include "level/level.h"
#include "view/language.h"
#include "view/palette.h"

#define MIN_DOOR_HEIGHT 1.0f
#define AJAR_DEGREES 30.0f
#define AJAR_METRES 0.6f

const sign_row_t SIGNS[SIGN_KINDS] = {
    [SIGN_TORCH] = {U'♦', 0xffaf5f, TR_LATER("torch")},
    [SIGN_LANTERN] = {U'✦', PALETTE_LANTERN, TR_LATER("lantern")},
    [SIGN_TELEPORT] = {U'◎', PALETTE_TELEPORT, TR_LATER("teleport")},
    [SIGN_ARRIVAL] = {U'◦', PALETTE_TELEPORT, TR_LATER("where it leads")},
    [SIGN_LEVER] = {'/', PALETTE_ORANGE, TR_LATER("lever")},
    [SIGN_LEVER_PULLED] = {'\\', PALETTE_GREEN, TR_LATER("pulled lever")},
    [SIGN_KEY] = {'k', PALETTE_YELLOW, TR_LATER("a key")},
    [SIGN_LOCK] = {'L', PALETTE_YELLOW, TR_LATER("lock")},
    [SIGN_CHECKPOINT] = {'P', PALETTE_SKY, TR_LATER("checkpoint")},
    [SIGN_LAUNCH_PAD] = {U'▲', PALETTE_SKY, TR_LATER("launch pad")},
    [SIGN_HAZARD] = {U'×', PALETTE_DEADLY, TR_LATER("hurts, or kills")},
    [SIGN_GOAL] = {U'★', PALETTE_YELLOW, TR_LATER("goal")},
    [SIGN_BELL] = {U'♪', PALETTE_NOISE, TR_LATER("makes a noise")},
    [SIGN_PLATE] = {U'◇', PALETTE_WHITE, TR_LATER("another trigger")},
    [SIGN_DOOR] = {'D', PALETTE_MOVING, TR_LATER("shut door")},
    [SIGN_LIFT] = {U'↕', PALETTE_MOVING, TR_LATER("lift")},
    [SIGN_PLATFORM] = {U'↔', PALETTE_MOVING, TR_LATER("moving platform")},
    [SIGN_TURNTABLE] = {U'↻', PALETTE_MOVING, TR_LATER("turntable")},
    [SIGN_CRUSHER] = {U'▼', PALETTE_DEADLY, TR_LATER("crusher")},
    [SIGN_LADDER] = {'H', PALETTE_LANTERN, TR_LATER("ladder")},
    [SIGN_STONE] = {'o', PALETTE_WHITE, TR_LATER("thrown stone")},
    [SIGN_CRUMB] = {U'•', PALETTE_BLUE, TR_LATER("the way back")},
    [SIGN_REMEMBERED] = {'?', PALETTE_YELLOW, TR_LATER("last known place")},
    [SIGN_AIM] = {'+', PALETTE_AIM, TR_LATER("the aim")},
    [SIGN_CAMERA] = {'C', PALETTE_ARM_FREE, TR_LATER("camera")},
    [SIGN_CAMERA_WANTED] = {U'□', PALETTE_ARM_BLOCKED, TR_LATER("wanted camera")},
    [SIGN_GHOST_CAMERA] = {'c', PALETTE_GHOST, TR_LATER("run B's camera")},
};

/* ---- Triggers -------------------------------------------------------------------------------- */

static bool is_effect(const sc_effect *effect, const char *name) {
    return strcmp(SC_EFFECTS[effect->kind].name, name) == 0;
}

/* Another trigger may have set its flags back. */
static bool flags_stand(const sc_game_state *game, const sc_trigger_desc *trigger) {
    for (uint32_t i = 0; i < trigger->effect_count; i++) {
        const sc_effect *effect = &trigger->effects[i];
        if (is_effect(effect, "flags") && game->flags[effect->flag] != effect->value) {
            return false;
        }
    }
    return true;
}

static sign_t sign_of_effects(const sc_game_state *game, const sc_trigger_desc *trigger,
                              bool is_fired) {
    static const struct {
        const char *effect;
        sign_t sign;
    } TELLING[] = {{"goal", SIGN_GOAL},
                   {"teleport", SIGN_TELEPORT},
                   {"launch", SIGN_LAUNCH_PAD},
                   {"hurt", SIGN_HAZARD},
                   {"checkpoint", SIGN_CHECKPOINT}};
    for (size_t i = 0; i < COUNT_OF(TELLING); i++) {
        const sc_effect *effect = sc_find_effect(trigger, TELLING[i].effect);
        if (effect && effect->amount >= 0) { /* a negative hurt heals */
            return TELLING[i].sign;
        }
    }
    const bool changes_flags = sc_find_effect(trigger, "flags") || sc_find_effect(trigger, "add");
    if (!changes_flags && sc_find_effect(trigger, "noise")) {
        return SIGN_BELL;
    }
    if (trigger->use || trigger->attack) {
        return is_fired && flags_stand(game, trigger) ? SIGN_LEVER_PULLED : SIGN_LEVER;
    }
    if (!changes_flags || !trigger->once || trigger->shape != SC_TRIGGER_SPHERE) {
        return SIGN_PLATE;
    }
    return trigger->condition && strstr(trigger->condition, "flag.") ? SIGN_LOCK : SIGN_KEY;
}

/* A box round a door or a button only says when that moves, and is no thing of its own. */
static bool belongs_to_a_solid(const sc_game_state *game, const sc_trigger_desc *trigger) {
    for (uint32_t i = 0; trigger->shape == SC_TRIGGER_BOX && i < game->level->movable_count; i++) {
        const sc_aabb solid = game->level->desc->solids[game->bodies[i].solid].box;
        if (trigger->effect_count == 0 ||
            aabb_overlaps(trigger->box, aabb_around(vec_lerp(solid.low, solid.high, 0.5f), 0))) {
            return true;
        }
    }
    return false;
}

static bool has_fired(const sc_game_state *game, uint32_t trigger) {
    return game->triggers[game->level->first_named_trigger + trigger].fired > 0;
}

/* What lifts the hero over and over, on a condition, is water or wind and no pad. */
sign_t sign_of_trigger(const sc_game_state *game, uint32_t index) {
    const sc_trigger_desc *trigger = &game->level->desc->triggers[index];
    const sign_t sign = sign_of_effects(game, trigger, has_fired(game, index));
    const bool is_plain = sign == SIGN_PLATE || sign == SIGN_LEVER || sign == SIGN_LEVER_PULLED;
    const bool is_a_medium = sign == SIGN_LAUNCH_PAD && trigger->every > 0 && trigger->condition;
    return trigger->shape == SC_TRIGGER_ANYWHERE || is_a_medium ||
                   (is_plain && belongs_to_a_solid(game, trigger))
               ? SIGN_KINDS
               : sign;
}

static void visit_trigger(const sc_game_state *game, uint32_t index, prop_fn *visit,
                          void *context) {
    const sc_trigger_desc *trigger = &game->level->desc->triggers[index];
    const sc_effect *launch = sc_find_effect(trigger, "launch");
    prop_t prop = {sign_of_trigger(game, index),
                   trigger->at,
                   aabb_around(trigger->at, trigger->radius),
                   trigger,
                   has_fired(game, index),
                   launch ? launch->vector : vec3(0, 0, 0)};
    if (prop.sign == SIGN_KINDS ||
        ((prop.sign == SIGN_KEY || prop.sign == SIGN_LOCK) && prop.has_fired)) {
        return;
    }
    if (trigger->shape == SC_TRIGGER_BOX) {
        prop.box = trigger->box;
        prop.at.y = trigger->box.low.y;
    }
    if (prop.sign == SIGN_TELEPORT) {
        visit(context, &(prop_t){SIGN_ARRIVAL, .at = sc_find_effect(trigger, "teleport")->vector});
    }
    visit(context, &prop);
}

/* ---- Solids ---------------------------------------------------------------------------------- */

sign_t sign_of_solid(const sc_solid_desc *solid) {
    const sc_drive_desc *drive = &solid->drive;
    const sc_vec3 size = vec_sub(solid->box.high, solid->box.low);
    const bool is_upright = size.y >= MIN_DOOR_HEIGHT && 2 * minf(size.x, size.z) <= size.y &&
                            maxf(size.x, size.z) > 1.5f * minf(size.x, size.z);
    if (drive->crushes && !(is_upright && drive->moves_while)) {
        return SIGN_CRUSHER;
    }
    if (drive->spin != 0) {
        return SIGN_TURNTABLE;
    }
    if (is_upright && (drive->moves_while || drive->present_while || drive->turn != 0)) {
        return SIGN_DOOR;
    }
    if (drive->path_count == 0) {
        return drive->turn != 0 ? SIGN_TURNTABLE : SIGN_KINDS;
    }
    return fabsf(drive->path[0].y) > vec_xz_length(drive->path[0]) ? SIGN_LIFT : SIGN_PLATFORM;
}

/* A door's sign is at its foot, and any other's on its top. */
static void visit_body(const sc_level_desc *desc, const sc_body *body, prop_fn *visit,
                       void *context) {
    const sign_t sign = sign_of_solid(&desc->solids[body->solid]);
    sc_vec3 at = vec_lerp(body->bounds.low, body->bounds.high, 0.5f);
    at.y = sign == SIGN_DOOR ? body->bounds.low.y : body->bounds.high.y;
    const bool is_open =
        sign == SIGN_DOOR &&
        (fabsf(body->yaw) > AJAR_DEGREES ||
         vec_distance(body->position, desc->solids[body->solid].pivot) > AJAR_METRES);
    if (body->on && sign != SIGN_KINDS && !is_open) {
        visit(context, &(prop_t){sign, at, .box = body->bounds});
    }
}

/* Its sign is as near to the hero's height as it reaches. */
static void visit_ladder(const tick_view_t *tick_view, int32_t solid, prop_fn *visit,
                         void *context) {
    const sc_query_world query_world = sc_game_state_query_world(tick_view->game);
    const sc_aabb box = sc_query_solid_bounds(&query_world, solid);
    sc_vec3 at = vec_lerp(box.low, box.high, 0.5f);
    at.y = clampf(tick_view_hero(tick_view)->mover.foot.y, box.low.y, box.high.y);
    if (sc_game_state_solid_is_on(tick_view->game, solid)) {
        visit(context, &(prop_t){SIGN_LADDER, at, .box = box});
    }
}

void props_visit(const tick_view_t *tick_view, prop_fn *visit, void *context) {
    const sc_level_desc *desc = &tick_view->level->desc;
    for (uint32_t i = 0; i < desc->torch_count; i++) {
        visit(context, &(prop_t){SIGN_TORCH, .at = desc->torches[i]});
    }
    for (uint32_t i = 0; i < tick_view->game->level->movable_count; i++) {
        visit_body(desc, &tick_view->game->bodies[i], visit, context);
    }
    for (uint32_t i = 0; i < desc->solid_count; i++) {
        if (desc->solids[i].surface & SC_LADDER) {
            visit_ladder(tick_view, (int32_t)i, visit, context);
        }
    }
    for (uint32_t i = 0; i < desc->teleport_count; i++) {
        visit(context, &(prop_t){SIGN_ARRIVAL, .at = desc->teleports[i].to});
        visit(context, &(prop_t){SIGN_TELEPORT, .at = desc->teleports[i].from});
    }
    for (uint32_t i = 0; i < desc->trigger_count; i++) {
        visit_trigger(tick_view->game, i, visit, context);
    }
    for (uint32_t i = 0; i < tick_view->game->header->hero_count; i++) {
        const sc_hero *hero = &tick_view->game->heroes[i];
        if (hero->slot.present && hero->stone.ticks > 0) {
            visit(context, &(prop_t){SIGN_STONE, .at = hero->stone.at});
        }
    }
    for (uint32_t i = 0; i < desc->lantern_count && !tick_view_hero(tick_view)->has_lantern; i++) {
        visit(context, &(prop_t){SIGN_LANTERN, .at = desc->lanterns[i]});
    }
}
