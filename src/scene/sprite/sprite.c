/* From a tick in three dimensions to a runner on a strip of grass. */
#include "scene/sprite/sprite.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "collision/cast.h"
#include "level/level.h"
#include "scene/sprite/sprite_internal.h"

/* At this scale a stride covers the ground that goes by, so the feet do not skate. */
#define UNITS_PER_METRE 68.0f
#define SCENE_HEIGHT 300.0f
#define MIN_SCENE_WIDTH 290.0f
#define GROUND_DEPTH 52.0f     /* from the runner's feet to the bottom of the picture */
#define MAX_LIFT_HEIGHT 120.0f /* keeps its head in the picture */
#define CELL_SIDE 148.0f       /* holds any pose */
#define CELL_FLOOR 10.0f
#define FULL_HASTE_SPEED 4.0f /* m/s */

enum {
    PUFFS = 4
};

/* Both level axes run to the right, so that the runner moves whichever way the level lies. */
static float rightward(sc_vec3 v) {
    return v.x + v.z;
}

static sprite_runner_t runner_of(const tick_view_t *tick_view) {
    const sc_game_state *game = tick_view->game;
    return (sprite_runner_t){
        .pose = &tick_view_anim(tick_view)->pose,
        .facing = rightward(sc_yaw_direction(tick_view_hero(tick_view)->mover.yaw)) < 0 ? -1 : 1,
        .haste = minf(vec_xz_length(tick_view_hero(tick_view)->velocity) / FULL_HASTE_SPEED, 1),
        .seconds = to_seconds(game->header->tick),
    };
}

static float lift_of(const tick_view_t *tick_view) {
    const sc_mover *body = &tick_view_hero(tick_view)->mover;
    const sc_query_world query_world = sc_game_state_query_world(tick_view->game);
    const float reach = MAX_LIFT_HEIGHT / UNITS_PER_METRE;
    if (body->grounded) {
        return 0;
    }
    sc_hit ground;
    sc_cast_ray(&query_world, body->foot, vec_add_y(body->foot, -reach), &ground);
    return ground.fraction * MAX_LIFT_HEIGHT;
}

static void draw_shadow(const canvas_t *canvas, float lift) {
    const float near = 1 - 0.55f * lift / MAX_LIFT_HEIGHT;
    const sdf_shape_t shadow = sdf_oval(xy(1, 1), xy(27 * near, 5 * near), xy(1, 0));
    canvas_fill(canvas, shadow, rgba_faded(rgb(0x16502c), 0.45f * near));
}

/* Kicked up by a run, in time with its steps. */
static void draw_dust(const canvas_t *canvas, const sc_anim *anim, float facing) {
    const float strength = anim->state == SC_MOTION_RUN ? anim->weight : 0;
    for (int32_t i = 0; i < PUFFS; i++) {
        const float cycles = anim->phase + (float)i / PUFFS;
        const float age = cycles - floorf(cycles);
        const vec2_t at = {-facing * (20 + 62 * age), -2 - (i % 2 ? 13.0f : 7.0f) * age};
        const float radius = (i % 2 ? 5.0f : 7.5f) * sc_sin_degrees(180 * sqrtf(age)) * strength;
        if (radius > 0.3f) {
            canvas_fill(canvas, sdf_disc(at, radius), rgb(0xfffbea));
            canvas_fill(canvas, sdf_disc(vec2_shift(at, radius, radius * 0.3f), radius * 0.7f),
                        rgb(0xfffbea));
        }
    }
}

static sc_result draw_hero(const sprite_tools_t *tools, const canvas_t *canvas,
                           const tick_view_t *tick_view, const sprite_runner_t *runner,
                           sc_error *error) {
    const level_model_t *model = &tick_view->level->hero_model;
    if (model->asset) {
        return draw_model_sprite(tools, canvas, model,
                                 tick_view_player(tick_view, tick_view_hero_actor(tick_view)),
                                 runner->facing, error);
    }
    draw_runner(canvas, runner);
    return SC_OK;
}

sc_result sprite_draw_scene(const sprite_tools_t *tools, const tick_view_t *tick_view, bool flat,
                            const image_t *pixels, sc_error *error) {
    const float width = (float)pixels->width;
    const float height = (float)pixels->height;
    canvas_t canvas = canvas_on(pixels, minf(height / SCENE_HEIGHT, width / MIN_SCENE_WIDTH));
    canvas.origin = xy(width * 0.44f, height - GROUND_DEPTH * canvas.scale);
    canvas.crisp = flat;

    const sprite_runner_t runner = runner_of(tick_view);
    const float scroll = rightward(tick_view_hero(tick_view)->mover.foot) * UNITS_PER_METRE;
    const float lift = lift_of(tick_view);
    draw_background(&canvas, scroll, runner.seconds);
    draw_shadow(&canvas, lift);
    draw_dust(&canvas, tick_view_anim(tick_view), runner.facing);
    const canvas_t lifted = canvas_zoomed(&canvas, xy(0, -lift), 1);
    const sc_result result = draw_hero(tools, &lifted, tick_view, &runner, error);
    draw_foreground(&canvas, scroll, runner.seconds);
    return result;
}

static float cell_scale(int32_t width, int32_t height) {
    return (float)mini(width, height) / CELL_SIDE;
}

vec2_t sprite_pivot(int32_t width, int32_t height) {
    return xy((float)width / 2, (float)height - CELL_FLOOR * cell_scale(width, height));
}

sc_result sprite_draw_alone(const sprite_tools_t *tools, const tick_view_t *tick_view,
                            const image_t *pixels, sc_error *error) {
    canvas_t canvas = canvas_on(pixels, cell_scale(pixels->width, pixels->height));
    canvas.origin = sprite_pivot(pixels->width, pixels->height);
    sprite_runner_t runner = runner_of(tick_view);
    runner.facing = 1;
    return draw_hero(tools, &canvas, tick_view, &runner, error);
}
