#include "scene/decor/props.h"

#include "scene/decor/probe.h"
#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"
#include "scene/models/effects.h"
#include "scene/models/placeholders.h"
#include "view/palette.h"
#include "view/signs.h"

#define FLOOR_REACH 1.2f /* a prop this near a floor stands on it */
#define PROP_RADIUS 2.0f /* round its foot, which holds all of it */
#define MAX_PLATE_SIZE 2.6f
#define SPIKE_SPACING 0.5f
#define FLAG_OFFSET vec3(0.25f, 0, -0.4f) /* clear of a hero who comes back there */

enum {
    MAX_SPIKE_ROWS = 16,
    UNLIT_FLAG = 0x8a8798
};

typedef struct prop_painter {
    draw_list_t *draw_list;
    const tick_view_t *tick_view;
    int32_t tick;
} prop_painter_t;

/* Lowers a point to the floor, if there is one near. */
static bool find_floor(const prop_painter_t *painter, sc_vec3 *at) {
    const sc_query_world query_world = sc_game_state_query_world(painter->tick_view->game);
    sc_hit floor;
    const bool found = probe_down(&query_world, vec_add_y(*at, 0.3f), FLOOR_REACH + 0.3f, &floor);
    *at = found ? floor.point : *at;
    return found;
}

static void add_light(const prop_painter_t *painter, sc_vec3 at, uint32_t colour, float strength) {
    draw_list_point_light(painter->draw_list, (raster_point_light_t){at, 3, rgb(colour), strength});
}

/* A ring of light that fades upward, with sparks in it. */
static void draw_beam(const prop_painter_t *painter, sc_vec3 at, float height, uint32_t colour) {
    enum {
        SIDES = 16
    };
    const sc_rng rng = rng_at(at);
    const float top = height + 0.15f * rng_noise(rng, painter->tick, 30);
    for (int32_t i = 0; i < SIDES; i++) {
        const sc_vec3 left = vec_mul_add(at, sc_yaw_direction(360.0f * (float)i / SIDES), 0.5f);
        const sc_vec3 right =
            vec_mul_add(at, sc_yaw_direction(360.0f * (float)(i + 1) / SIDES), 0.5f);
        const sc_vec3 corners[4] = {left, right, vec_add_y(right, top), vec_add_y(left, top)};
        debug_draw_band(painter->draw_list, corners, colour_with_alpha(colour, 0.45f),
                        colour_with_alpha(colour, 0), false);
    }
    const rgba_t pale = colour_mix(rgb(colour), rgb(0xffffff), 0.7f);
    effect_sparks(painter->draw_list, &(sparks_t){at, {0, 1.6f, 0}, 0.4f, 0.07f, pale, 8, 70}, rng,
                  painter->tick);
}

/* It turns and bobs above a place, in a glow. */
static void draw_floating(const prop_painter_t *painter, model_name_t model, sc_vec3 at,
                          float scale) {
    const float turn = 360 * cycle_of(painter->tick, 200);
    const sc_vec3 middle = vec_add_y(at, 0.6f + 0.06f * sc_sin_degrees(2 * turn));
    const sparks_t glitter = {at, {0, 1.2f, 0}, 0.35f, 0.07f, rgb(0xfff2c0), 5, 80};
    model_place(painter->draw_list, &PLACEHOLDERS[model],
                transform_scale(transform_facing(middle, turn), scale));
    debug_draw_glow(painter->draw_list, middle, 0.8f,
                    colour_with_alpha(PALETTE_LANTERN, model == MODEL_LANTERN ? 0.4f : 0.2f));
    effect_sparks(painter->draw_list, &glitter, rng_at(at), painter->tick);
}

/* A prop of two joints: its base, and a part that moves on it and takes a colour. It faces the
 * level's usual camera, and has a capsule for its shadow. */
static void draw_jointed(const prop_painter_t *painter, model_name_t model, sc_vec3 at,
                         sc_vec3 offset, float degrees, uint32_t colour) {
    const sc_transform base =
        transform_facing(at, sc_direction_yaw(painter->tick_view->level->framing.offset));
    const sc_transform joints[] = {
        [ROOT] = base, [TORSO] = transform_turn(transform_move(base, offset), vec3(0, 0, degrees))};
    model_draw(painter->draw_list, &PLACEHOLDERS[model], joints, (tint_t){.team_colour = colour});
    draw_list_capsule(painter->draw_list,
                      (raster_capsule_t){vec_add_y(at, 0.1f), vec_add_y(at, 0.4f), 0.15f});
}

/* ---- One for each sign ----------------------------------------------------------------------- */

static void draw_lantern(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    (void)foot;
    draw_floating(painter, MODEL_LANTERN, prop->at, 1.5f);
}

static void draw_teleport(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    (void)prop;
    model_place(painter->draw_list, &PLACEHOLDERS[MODEL_PAD], transform_at(foot));
    draw_beam(painter, foot, 1.1f, PALETTE_TELEPORT);
}

static void draw_arrival(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    enum {
        ARCS = 6
    };
    (void)prop;
    const sc_transform ring = transform_scale(transform_at(vec_add_y(foot, 0.04f)), 0.48f);
    for (int32_t i = 0; i < ARCS; i++) {
        const float from = 360 * ((float)i + cycle_of(painter->tick, 90)) / ARCS;
        debug_draw_arc(painter->draw_list, &ring, from, from + 38,
                       (line_style_t){colour_with_alpha(PALETTE_TELEPORT, 0.85f), 3.5f, false});
    }
}

static void draw_lever(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    const bool is_pulled = prop->sign == SIGN_LEVER_PULLED;
    draw_jointed(painter, MODEL_LEVER, foot, vec3(0, 0.2f, 0), is_pulled ? 38 : -38,
                 is_pulled ? PALETTE_GREEN : PALETTE_RED);
}

static void draw_key(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    const float height = maxf(prop->at.y - 0.6f, foot.y);
    draw_floating(painter, MODEL_KEY, vec3(foot.x, height, foot.z), 1.25f);
}

/* The pennant is hoisted where the hero will come back. */
static void draw_checkpoint(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    const bool is_current =
        prop->has_fired && vec_xz_distance(tick_view_hero(painter->tick_view)->start, foot) < 0.1f;
    const float flutter = 5 * sc_sin_degrees(360 * cycle_of(painter->tick, 50));
    draw_jointed(painter, MODEL_CHECKPOINT, vec_add(foot, FLAG_OFFSET),
                 vec3(0, is_current ? 1.42f : 0.62f, 0), is_current ? flutter : 0,
                 is_current ? PALETTE_SKY : UNLIT_FLAG);
}

/* Rings leave it the way that it throws. */
static void draw_launch_pad(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    enum {
        RINGS = 3
    };
    model_place(painter->draw_list, &PLACEHOLDERS[MODEL_SPRING], transform_at(foot));
    for (int32_t i = 0; i < RINGS; i++) {
        const float gone = ((float)i + cycle_of(painter->tick, 24)) / RINGS;
        debug_draw_ring(painter->draw_list,
                        vec_mul_add(vec_add_y(foot, 0.22f), vec_normalize(prop->launch), gone),
                        lerpf(0.42f, 0.24f, gone),
                        (line_style_t){colour_with_alpha(PALETTE_SKY, 1 - gone), 3.5f, false});
    }
}

static void draw_goal(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    model_place(painter->draw_list, &PLACEHOLDERS[MODEL_PODIUM], transform_at(foot));
    draw_floating(painter, MODEL_CUP, vec_add_y(foot, prop->has_fired ? 1.3f : 0.1f), 1.2f);
    draw_beam(painter, foot, 1.5f, PALETTE_YELLOW);
}

static void draw_bell(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    draw_jointed(painter, MODEL_BELL, foot, vec3(0, 0.92f, 0), prop->has_fired ? 12 : 0, 0);
}

/* Larger than life, to be seen. */
static void draw_stone(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    (void)foot;
    const sc_vec3 tumble = vec_scale(vec3(prop->at.z, 0, prop->at.x), 200);
    primitive_draw(painter->draw_list, BOULDER, transform_turn(transform_at(prop->at), tumble),
                   vec3(0.1f, 0.08f, 0.085f), (draw_material_t){rgb(0xe0dcd4), HIDE});
}

/* A larger one is a region, and not a thing. */
static void draw_plate(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot) {
    const sc_vec3 size = vec_sub(prop->box.high, prop->box.low);
    const float half = clampf(minf(size.x, size.z) / 2, 0.25f, 0.5f);
    const sc_transform joints[] = {transform_stretch(transform_at(foot), vec3(half, 1, half))};
    if (maxf(size.x, size.z) < MAX_PLATE_SIZE && find_floor(painter, &foot)) {
        model_draw(painter->draw_list, &PLACEHOLDERS[MODEL_PLATE], joints,
                   (tint_t){.team_colour = prop->has_fired ? PALETTE_GREEN : PALETTE_ORANGE});
    }
}

/* What hurts over and over in a mesh is a liquid that the mesh already shows. */
static bool is_a_pool(const prop_painter_t *painter, const prop_t *prop) {
    const sc_query_world query_world = sc_game_state_query_world(painter->tick_view->game);
    sc_hit floor;
    if (prop->trigger->every == 0 ||
        !probe_down(&query_world, prop->trigger->at, SC_MAX_WORLD_WIDTH, &floor)) {
        return prop->trigger->every > 0;
    }
    const sc_solid_desc *solid = tick_view_solid_of(painter->tick_view, floor.triangle);
    return solid && (solid->kind == SC_SOLID_MESH || solid->kind == SC_SOLID_TRIANGLES);
}

/* Wherever it has a floor. */
static void draw_spikes(const prop_painter_t *painter, const prop_t *prop) {
    const sc_vec3 size = vec_sub(prop->box.high, prop->box.low);
    const int32_t columns = clampi((int32_t)(size.x / SPIKE_SPACING + 0.5f), 1, MAX_SPIKE_ROWS);
    const int32_t rows = clampi((int32_t)(size.z / SPIKE_SPACING + 0.5f), 1, MAX_SPIKE_ROWS);
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            sc_vec3 at = {prop->box.low.x + size.x * ((float)column + 0.5f) / (float)columns,
                          prop->at.y, prop->box.low.z + size.z * ((float)row + 0.5f) / (float)rows};
            const bool is_inside = prop->trigger->shape == SC_TRIGGER_BOX ||
                                   vec_xz_distance(at, prop->at) <= prop->trigger->radius;
            if (is_inside && draw_list_shows(painter->draw_list, at, FLOOR_REACH) &&
                find_floor(painter, &at)) {
                model_place(painter->draw_list, &PLACEHOLDERS[MODEL_SPIKES], transform_at(at));
            }
        }
    }
}

static void draw_prop(void *context, const prop_t *prop) {
    static const struct {
        void (*draw)(const prop_painter_t *painter, const prop_t *prop, sc_vec3 foot);
        float light; /* in its sign's colour */
    } ART[SIGN_KINDS] = {[SIGN_LANTERN] = {draw_lantern, 1.2f},
                         [SIGN_TELEPORT] = {draw_teleport, 1.3f},
                         [SIGN_ARRIVAL] = {draw_arrival, 0},
                         [SIGN_LEVER] = {draw_lever, 0},
                         [SIGN_LEVER_PULLED] = {draw_lever, 0},
                         [SIGN_KEY] = {draw_key, 1},
                         [SIGN_CHECKPOINT] = {draw_checkpoint, 0},
                         [SIGN_LAUNCH_PAD] = {draw_launch_pad, 0.7f},
                         [SIGN_GOAL] = {draw_goal, 1.3f},
                         [SIGN_STONE] = {draw_stone, 0},
                         [SIGN_BELL] = {draw_bell, 0},
                         [SIGN_PLATE] = {draw_plate, 0}};
    const prop_painter_t *painter = context;
    sc_vec3 foot = prop->at;
    if (ART[prop->sign].light > 0) {
        add_light(painter, vec_add_y(foot, 1), SIGNS[prop->sign].colour, ART[prop->sign].light);
    }
    if (prop->sign == SIGN_HAZARD && !is_a_pool(painter, prop)) {
        draw_spikes(painter, prop);
    } else if (ART[prop->sign].draw && draw_list_shows(painter->draw_list, foot, PROP_RADIUS) &&
               foot.y < painter->draw_list->ceiling) {
        find_floor(painter, &foot);
        ART[prop->sign].draw(painter, prop, foot);
    }
}

void props_draw(draw_list_t *draw_list, const tick_view_t *tick_view, int32_t tick) {
    props_visit(tick_view, draw_prop, &(prop_painter_t){draw_list, tick_view, tick});
}
