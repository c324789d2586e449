/* A guard's field of view, laid on the ground. */
#include "scene/models/tint.h"
#include "scene/overlays/overlays.h"
#include "scene/palette.h"
#include "sim/guard/fan.h"
#include "scene/world/probe.h"

enum {
    FAN_RINGS = 10,
    BRINK_HALVINGS = 5
};

#define TINY_FAN_STRENGTH 0.55f
#define HIGHEST_STEP 0.3f

typedef struct fan_point {
    sc_vec3 at;
    bool hangs; /* over a drop */
    bool rough; /* on a mesh, whose steps may lie anywhere between this point and the next */
} fan_point;

/* The fan brought down from the eye onto the ground. */
typedef struct draped_fan {
    fan_point points[SC_FAN_RAYS][FAN_RINGS + 1];
    bool level;
} draped_fan;

/* On a slope a step above the edges of the steps, so that none cuts through the fan. */
static sc_vec3 over_the_nosings(const level_solid *stairs, sc_vec3 at) {
    const sc_vec3 size = vec_sub(stairs->box.high, stairs->box.low);
    const sc_vec3 middle = vec_lerp(stairs->box.low, stairs->box.high, 0.5f);
    const float climbed =
        0.5f + vec_dot(vec_sub(at, middle), stairs->up) / fabsf(vec_dot(size, stairs->up));
    at.y = stairs->box.low.y + size.y * minf(climbed + 2 / (float)stairs->steps, 1);
    return at;
}

/* The ground under `to`, if slopes or steps lead there from `from`; else the level of `from`. */
static fan_point drape(const level *place, sc_vec3 from, sc_vec3 to) {
    const float reach = HIGHEST_STEP + 0.8f * vec_flat_distance(from, to);
    sc_hit ground;
    to.y = from.y;
    if (!probe_down(place->world, vec_raise(to, reach), 2 * reach, &ground)) {
        return (fan_point){to, .hangs = probe_burial(place->world, to) <= 0};
    }
    const level_solid *solid = &place->solids[ground.solid];
    if (solid->kind == LEVEL_STAIRS) {
        return (fan_point){over_the_nosings(solid, ground.point), .hangs = false};
    }
    const float rise = ground.point.y - from.y;
    if (level_is_block(solid) && fabsf(rise) > HIGHEST_STEP) {
        return (fan_point){to, .hangs = rise < 0};
    }
    return (fan_point){ground.point,
                       .rough = solid->kind == LEVEL_MESH || solid->kind == LEVEL_TRIANGLES};
}

/* The last ground on the way from a point that has some to one that hangs. */
static fan_point brink_between(const level *place, fan_point firm, sc_vec3 beyond) {
    for (int32_t i = 0; i < BRINK_HALVINGS; i++) {
        const fan_point middle = drape(place, firm.at, vec_lerp(firm.at, beyond, 0.5f));
        if (middle.hangs) {
            beyond = middle.at;
        } else {
            firm = middle;
        }
    }
    return firm;
}

/* A ray that never finds ground again ends at the brink. */
static void drape_ray(fan_point points[FAN_RINGS + 1], const level *place, sc_vec3 foot,
                      sc_vec3 end) {
    int32_t last_firm = 0;
    points[0] = (fan_point){foot, .hangs = false};
    for (int32_t ring = 1; ring <= FAN_RINGS; ring++) {
        /* It stops just short, or its end would find the top of the wall that cut it. */
        points[ring] = drape(place, points[ring - 1].at,
                             vec_lerp(foot, end, 0.998f * (float)ring / FAN_RINGS));
        last_firm = points[ring].hangs ? last_firm : ring;
    }
    if (last_firm < FAN_RINGS) {
        const fan_point brink = brink_between(place, points[last_firm], points[last_firm + 1].at);
        for (int32_t ring = last_firm + 1; ring <= FAN_RINGS; ring++) {
            points[ring] = brink;
        }
    }
}

static void drape_fan(draped_fan *draped, const sc_fan *fan, sc_vec3 foot, const level *place) {
    draped->level = true;
    for (int32_t ray = 0; ray < SC_FAN_RAYS; ray++) {
        drape_ray(draped->points[ray], place, foot, fan->ends[ray]);
        for (int32_t ring = 0; ring <= FAN_RINGS; ring++) {
            fan_point *point = &draped->points[ray][ring];
            draped->level =
                draped->level && !point->hangs && fabsf(point->at.y - foot.y) < OVERLAY_LIFT / 2;
            point->at.y += OVERLAY_LIFT;
        }
    }
}

/* The highest rough ground among a point and its neighbours, short of the top of a wall. */
static float crest_near(const draped_fan *draped, int32_t ray, int32_t ring) {
    const float own = draped->points[ray][ring].at.y;
    float crest = own;
    for (int32_t i = maxi(ray - 1, 0); i <= mini(ray + 1, SC_FAN_RAYS - 1); i++) {
        for (int32_t j = maxi(ring - 1, 0); j <= mini(ring + 1, FAN_RINGS); j++) {
            const fan_point *near = &draped->points[i][j];
            if (near->rough && near->at.y < own + 2 * HIGHEST_STEP) {
                crest = maxf(crest, near->at.y);
            }
        }
    }
    return crest;
}

/* Lifts each patch to its highest corner, so that no step between two corners cuts through it. */
static void clear_the_steps(draped_fan *draped) {
    const draped_fan ground = *draped;
    for (int32_t ray = 0; ray < SC_FAN_RAYS; ray++) {
        for (int32_t ring = 0; ring <= FAN_RINGS; ring++) {
            draped->points[ray][ring].at.y = crest_near(&ground, ray, ring);
        }
    }
}

/* It fades with distance, so that a ray cut short matches its longer neighbour, and over a drop.
 * In a tiny picture it is one flat colour, which a terminal's palette does not break into bands. */
static void draw_fan_patch(sketch *out, const fan_point points[4], rgba colour, sc_vec3 eye,
                           float range) {
    sc_vec3 corners[4];
    rgba colours[4];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const float along = vec_flat_distance(eye, points[i].at) / range;
        const float strength =
            overlay_has_room(out) ? lerpf(0.42f, 0.12f, along) : TINY_FAN_STRENGTH;
        corners[i] = points[i].at;
        colours[i] = tint_fade(colour, points[i].hangs ? 0.04f : strength);
    }
    stroke_patch(out, corners, colours);
}

static void draw_fan_rim(sketch *out, fan_point from, fan_point to, pen ink) {
    if (overlay_has_room(out) && !from.hangs && !to.hangs &&
        fabsf(from.at.y - to.at.y) < 2 * HIGHEST_STEP) {
        stroke_line(out, from.at, to.at, ink);
    }
}

void overlay_fan(sketch *out, const moment *now, const sc_guard *guard, const sc_params *own) {
    const float range = maxf(own->guard.range * maxf(own->guard.lit_range, 1), 0.01f);
    if (!sketch_shows(out, guard->mover.foot, range)) {
        return;
    }
    const sc_space space = sc_frame_space(&now->frame);
    const sc_fan fan = sc_guard_fan(guard, own, now->frame.state->hero.lit, &space);
    draped_fan draped;
    drape_fan(&draped, &fan, guard->mover.foot, now->level);
    if (!draped.level) {
        clear_the_steps(&draped);
    }

    const uint32_t colour = PALETTE_GUARD_MODES[guard->mode];
    /* With no rim, only paleness tells a green fan from grass. */
    const rgba fill =
        tint_mix(rgb(colour), rgb(PALETTE_WHITE), overlay_has_room(out) ? 0.12f : 0.4f);
    const pen rim = {tint_mix(rgb(colour), tint(PALETTE_WHITE, 0.7f), 0.3f), 2.2f, false};
    const int32_t stride = draped.level ? FAN_RINGS : 1;
    for (int32_t ray = 1; ray < SC_FAN_RAYS; ray++) {
        const fan_point *left = draped.points[ray - 1];
        const fan_point *right = draped.points[ray];
        for (int32_t ring = 0; ring < FAN_RINGS; ring += stride) {
            const fan_point corners[4] = {left[ring], right[ring], right[ring + stride],
                                          left[ring + stride]};
            draw_fan_patch(out, corners, fill, fan.eye, range);
        }
        draw_fan_rim(out, left[FAN_RINGS], right[FAN_RINGS], rim);
    }
    for (int32_t ring = 0; ring < FAN_RINGS; ring += stride) {
        for (int32_t ray = 0; ray < SC_FAN_RAYS; ray += SC_FAN_RAYS - 1) {
            draw_fan_rim(out, draped.points[ray][ring], draped.points[ray][ring + stride], rim);
        }
    }
}
