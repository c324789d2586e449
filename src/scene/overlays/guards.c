/* What each guard sees, remembers and means to do. */
#include "scene/models/dice.h"
#include "scene/models/figures.h"
#include "scene/models/tint.h"
#include "scene/overlays/overlays.h"
#include "scene/palette.h"
#include "scene/world/probe.h"

#define HIGHEST_STEP 0.3f
#define HEAD_ROOM 0.4f /* a line of sight stops this short of each face */

enum {
    FAN_RINGS = 10
};

/* The fan brought down from the eye onto the ground. */
typedef struct draped_fan {
    sc_vec3 points[SC_FAN_RAYS][FAN_RINGS + 1];
    bool level;
} draped_fan;

/* The ground under `to`, if slopes or steps lead there from `from`; else the level of `from`. */
static sc_vec3 drape(const level *place, sc_vec3 from, sc_vec3 to) {
    const float reach = 0.05f + 0.8f * vec_flat_distance(from, to);
    sc_hit ground;
    to.y = from.y;
    if (!probe_down(place->world, vec_raise(to, reach), 2 * reach, &ground)) {
        return to;
    }
    const level_solid_kind kind = place->solids[ground.solid].kind;
    const bool sheer = kind == LEVEL_BOX || kind == LEVEL_GRID;
    return sheer && fabsf(ground.point.y - from.y) > HIGHEST_STEP ? to : ground.point;
}

/* The share of a move along one axis that stays between two bounds. */
static float share_within(float from, float to, float low, float high) {
    const float kept = clampf(to, minf(low, from), maxf(high, from));
    return kept == to ? 1 : (kept - from) / (to - from);
}

/* Beyond the level's edge there is no ground to draw on. */
static sc_vec3 end_within(sc_box bounds, sc_vec3 eye, sc_vec3 end) {
    return vec_lerp(eye, end,
                    minf(share_within(eye.x, end.x, bounds.low.x, bounds.high.x),
                         share_within(eye.z, end.z, bounds.low.z, bounds.high.z)));
}

static void drape_fan(draped_fan *draped, const sc_fan *fan, sc_vec3 foot, const level *place) {
    draped->level = true;
    for (int32_t ray = 0; ray < SC_FAN_RAYS; ray++) {
        const sc_vec3 end = end_within(sc_world_bounds(place->world), fan->eye, fan->ends[ray]);
        sc_vec3 at = foot;
        draped->points[ray][0] = vec_raise(at, OVERLAY_LIFT);
        for (int32_t ring = 1; ring <= FAN_RINGS; ring++) {
            /* It stops just short, or its end would find the top of the wall that cut it. */
            const float share = 0.998f * (float)ring / FAN_RINGS;
            at = drape(place, at, vec_lerp(fan->eye, end, share));
            draped->points[ray][ring] = vec_raise(at, OVERLAY_LIFT);
            draped->level = draped->level && fabsf(at.y - foot.y) < OVERLAY_LIFT / 2;
        }
    }
}

/* It fades with distance, so that a ray cut short matches its longer neighbour. */
static rgba fan_colour(uint32_t colour, const sc_fan *fan, sc_vec3 at, float range) {
    const rgba pale = tint_mix(rgb(colour), rgb(PALETTE_WHITE), 0.12f);
    return tint_fade(pale, lerpf(0.42f, 0.12f, vec_flat_distance(fan->eye, at) / range));
}

static void draw_fan(sketch *out, const moment *now, const sc_guard *guard, const sc_params *own) {
    const float range = maxf(own->guard.range * maxf(own->guard.lit_range, 1), 0.01f);
    if (!sketch_shows(out, guard->mover.foot, range)) {
        return;
    }
    const sc_space space = sc_frame_space(&now->frame);
    const sc_fan fan = sc_guard_fan(guard, own, now->frame.state->hero.lit, &space);
    draped_fan draped;
    drape_fan(&draped, &fan, guard->mover.foot, now->level);

    const uint32_t colour = PALETTE_GUARD_MODES[guard->mode];
    const pen rim = {tint_mix(rgb(colour), tint(PALETTE_WHITE, 0.7f), 0.3f), 2.2f, false};
    const int32_t stride = draped.level ? FAN_RINGS : 1;
    for (int32_t ray = 1; ray < SC_FAN_RAYS; ray++) {
        const sc_vec3 *left = draped.points[ray - 1];
        const sc_vec3 *right = draped.points[ray];
        for (int32_t ring = 0; ring < FAN_RINGS; ring += stride) {
            const sc_vec3 corners[4] = {left[ring], right[ring], right[ring + stride],
                                        left[ring + stride]};
            rgba colours[4];
            for (size_t i = 0; i < COUNT_OF(colours); i++) {
                colours[i] = fan_colour(colour, &fan, corners[i], range);
            }
            stroke_patch(out, corners, colours);
        }
        stroke_line(out, left[FAN_RINGS], right[FAN_RINGS], rim);
    }
    for (int32_t ring = 0; ring < FAN_RINGS; ring += stride) {
        for (int32_t ray = 0; ray < SC_FAN_RAYS; ray += SC_FAN_RAYS - 1) {
            stroke_line(out, draped.points[ray][ring], draped.points[ray][ring + stride], rim);
        }
    }
}

static void draw_leg(sketch *out, sc_vec3 from, sc_vec3 to, pen ink) {
    stroke_dashes(out, vec_raise(from, OVERLAY_LIFT), vec_raise(to, OVERLAY_LIFT), 0.36f, 0, ink);
}

static void draw_route(sketch *out, const moment *now, uint32_t index) {
    const sc_route *route = sc_garrison_route(now->frame.stage->garrison, index);
    const sc_guard_plan *plan = &now->level->layout.guards[index];
    const pen ink = {tint(PALETTE_GUARD_MODES[SC_GUARD_PATROL], 0.5f), 2, false};
    for (uint32_t i = 0; i < route->count; i++) {
        draw_leg(out, route->points[i], route->points[(i + 1) % route->count], ink);
    }
    for (uint32_t i = 0; i < plan->patrol_count; i++) {
        overlay_ring(out, plan->patrol[i], 0.15f, ink);
    }
}

static void draw_crumbs(sketch *out, const sc_guard *guard) {
    for (uint32_t i = 0; i < guard->crumb_count; i++) {
        const sc_vec3 at = vec_raise(guard->crumbs[i], 0.09f);
        if (sketch_shows(out, at, 0.1f)) {
            const stance rim = stroke_billboard(out, at, stroke_width(out, at, 5.5f));
            const stance dot = stance_scale(rim, 0.72f);
            stroke_disc(out, &rim, tint(PALETTE_INK, 0.7f), tint(PALETTE_INK, 0.7f));
            stroke_disc(out, &dot, rgb(PALETTE_SKY), rgb(PALETTE_GUARD_MODES[SC_GUARD_RETURN]));
        }
    }
}

/* The place that it remembers, and the way round that it has planned. */
static void draw_intent(sketch *out, const sc_guard *guard) {
    const pen ink = {tint(PALETTE_GUARD_MODES[guard->mode], 0.8f), 2.2f, false};
    if (guard->senses.remembers && !guard->senses.sees) {
        overlay_ring(out, guard->senses.place, 0.3f, ink);
        overlay_ring(out, guard->senses.place, 0.1f, ink);
    }
    if (guard->way.kind == SC_WAY_DETOUR || guard->way.kind == SC_WAY_PARTIAL) {
        for (uint32_t i = guard->way.next; i < guard->way.count; i++) {
            draw_leg(out, guard->way.points[i],
                     i == guard->way.next ? guard->mover.foot : guard->way.points[i - 1], ink);
        }
    }
}

static void draw_sight(sketch *out, const moment *now, const sc_guard *guard, float eye_height) {
    const sc_vec3 eye = vec_raise(guard->mover.foot, eye_height);
    const sc_vec3 seen = vec_raise(now->frame.state->hero.mover.foot, eye_height);
    const float inset = HEAD_ROOM / maxf(vec_distance(eye, seen), 2 * HEAD_ROOM);
    const sc_vec3 from = vec_lerp(eye, seen, inset);
    const sc_vec3 to = vec_lerp(seen, eye, inset);
    const float phase = cycle_of(moment_tick(now), 16);
    const rgba colour = rgb(PALETTE_GUARD_MODES[guard->mode]);
    /* Cased, to stand out from the fan of the same colour. */
    stroke_dashes(out, from, to, 0.3f, phase, (pen){tint_brighten(colour, 0.45f), 6, false});
    stroke_dashes(out, from, to, 0.3f, phase,
                  (pen){tint_mix(colour, rgb(PALETTE_WHITE), 0.6f), 3, false});
}

void overlay_guards(sketch *out, const moment *now) {
    const sc_layout *layout = &now->level->layout;
    for (uint32_t i = 0; i < layout->guard_count; i++) {
        const sc_guard *guard = &now->frame.state->guards[i].guard;
        const sc_params own = sc_guard_params_for(&layout->guards[i], &now->frame.params);
        if (guard->mover.foot.y > out->ceiling) {
            continue;
        }
        if (guard->stun_ticks == 0) {
            draw_fan(out, now, guard, &own);
        }
        if (!overlay_has_room(out)) {
            continue;
        }
        draw_route(out, now, i);
        draw_intent(out, guard);
        draw_crumbs(out, guard);
        if (guard->senses.sees) {
            draw_sight(out, now, guard, own.guard.eye_height);
        }
    }
}
