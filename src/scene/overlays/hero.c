/* The hero's overlays: capsule, contact normals, noise, trail, aim and spring arm. */
#include "scene/decor/probe.h"
#include "scene/models/characters.h"
#include "scene/models/colour.h"
#include "scene/overlays/overlays.h"
#include "view/palette.h"

/* ---- Contacts -------------------------------------------------------------------------------- */

/* An arrow along the normal of each thing that the hero touches, from where it touches. */

#define ARROW_LENGTH 0.8f /* as it appears, whichever way it points */
#define ARROW_WIDTH 4.5f
#define BODY_MARGIN 1.2f /* in radii: the helmet and the arms stand out of the capsule */

static sc_vec3 as_seen(sc_vec3 offset, sc_vec3 toward_camera) {
    return vec_mul_add(offset, toward_camera, -vec_dot(offset, toward_camera));
}

static bool overlaps_body(const draw_list_t *draw_list, sc_character_capsule body, sc_vec3 point) {
    const sc_vec3 low = vec_add_y(body.foot, body.radius);
    const sc_vec3 toward = draw_list_toward_camera(draw_list, low);
    const sc_vec3 spine = as_seen(vec3(0, body.height - 2 * body.radius, 0), toward);
    const sc_vec3 offset = as_seen(vec_sub(point, low), toward);
    const float up = clampf(vec_dot(offset, spine) / maxf(vec_dot(spine, spine), 1e-6f), 0, 1);
    return vec_distance(offset, vec_scale(spine, up)) < BODY_MARGIN * body.radius;
}

/* Close to the camera, a length in metres would cross the whole picture. */
static void draw_arrow(draw_list_t *draw_list, sc_vec3 root, sc_vec3 normal, float length,
                       line_style_t style) {
    const float shown = minf(length, debug_line_width(draw_list, root, 20 * style.width));
    debug_draw_arrow(
        draw_list, root,
        vec_mul_add(root, normal, shown / debug_foreshortening(draw_list, root, normal)), style);
}

/* It runs through the capsule, so it is bold only where it is clear of the body. */
static void draw_sideways(draw_list_t *draw_list, sc_character_capsule body,
                          const sc_contact *contact, rgba_t colour) {
    enum {
        MAX_STEPS = 32
    };
    sc_vec3 clear = contact->point;
    for (int32_t i = 0; i < MAX_STEPS && overlaps_body(draw_list, body, clear); i++) {
        clear = vec_mul_add(clear, contact->normal, body.height / 20);
    }
    debug_draw_line(draw_list, contact->point, clear,
                    (line_style_t){colour_fade(colour, 0.7f), 1.8f, true});
    draw_arrow(draw_list, clear, contact->normal, ARROW_LENGTH,
               (line_style_t){colour, ARROW_WIDTH, true});
}

/* The normal of a floor or a ceiling runs the length of the body. So it is a short arrow over the
 * feet or the head, from a ring that lies on the surface. */
static void draw_upright(draw_list_t *draw_list, sc_character_capsule body,
                         const sc_contact *contact, rgba_t colour) {
    const sc_vec3 root = vec_mul_add(contact->point, contact->normal, OVERLAY_LIFT);
    const sc_vec3 across =
        vec_scale(vec_normalize(as_seen(draw_list->camera.right, contact->normal)), body.radius);
    debug_draw_arc(
        draw_list,
        &(sc_transform){.at = root, .x = across, .z = vec_cross(across, contact->normal)}, 0, 360,
        (line_style_t){colour_fade(colour, 0.8f), 1.8f, false});
    draw_arrow(draw_list, root, contact->normal, 0.22f * body.height,
               (line_style_t){colour, 0.65f * ARROW_WIDTH, true});
}

static void overlay_contacts(draw_list_t *draw_list, sc_character_capsule body,
                             const sc_mover *mover) {
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        const sc_contact *contact = &mover->contacts[i];
        const rgba_t colour = rgb(PALETTE_CONTACTS[contact->kind]);
        if (contact->kind == SC_CONTACT_WALL || contact->kind == SC_CONTACT_STEEP) {
            draw_sideways(draw_list, body, contact, colour);
        } else {
            draw_upright(draw_list, body, contact, colour);
        }
    }
}

/* ---- The rest -------------------------------------------------------------------------------- */

#define AIM_LENGTH 1.3f
#define RING_DROP 2.5f /* ground further below a noise than this does not carry its ring */

/* Only the arcs that have ground under them. */
static void draw_ripple(draw_list_t *draw_list, const sc_world *world, sc_vec3 centre, float radius,
                        line_style_t style) {
    enum {
        ARCS = 60,
        ARC_DEGREES = 360 / ARCS
    };
    const sc_transform circle =
        transform_scale(transform_at(vec_add_y(centre, OVERLAY_LIFT)), radius);
    for (int32_t i = 0; i < ARCS; i++) {
        const float from = (float)(i * ARC_DEGREES);
        const sc_vec3 middle =
            transform_point(&circle, sc_yaw_direction(from + 0.5f * ARC_DEGREES));
        sc_hit ground;
        if (draw_list_shows(draw_list, middle, 0.1f * radius) &&
            probe_down(world, middle, RING_DROP, &ground)) {
            debug_draw_arc(draw_list, &circle, from, from + ARC_DEGREES, style);
        }
    }
}

static void draw_noise(draw_list_t *draw_list, const sc_world *world,
                       const effects_state_t *effects) {
    for (uint32_t i = 0; i < effects->ring_count; i++) {
        const noise_ring_t *noise = &effects->rings[i];
        const float left = 1 - (float)(noise->age + 1) / (RING_TICKS + 1);
        draw_ripple(
            draw_list, world, noise->centre, noise->radius * (1 - left * left * left),
            (line_style_t){colour_with_alpha(PALETTE_NOISE, 0.6f * left), 1 + 2 * left, false});
    }
}

static void draw_trail(draw_list_t *draw_list, const hero_effects_t *effects) {
    for (uint32_t i = 1; i < effects->trail_count; i++) {
        const float freshness = 1 - (float)(effects->trail_count - i) / TRAIL_POINTS;
        debug_draw_line(draw_list, vec_add_y(effects->trail[i - 1], OVERLAY_LIFT),
                        vec_add_y(effects->trail[i], OVERLAY_LIFT),
                        (line_style_t){colour_with_alpha(PALETTE_TRAIL, 0.6f * freshness),
                                       1 + 1.5f * freshness, false});
    }
}

/* Its outline from the camera, and a hoop at each end of its straight part. The character hides
 * what is behind it or within it. */
static void draw_capsule(draw_list_t *draw_list, sc_character_capsule body, line_style_t style) {
    const sc_vec3 low = vec_add_y(body.foot, body.radius);
    const sc_vec3 high = vec_add_y(body.foot, body.height - body.radius);
    const sc_vec3 toward = draw_list_toward_camera(draw_list, low);
    const sc_vec3 square = vec_normalize(vec_cross(vec3(0, 1, 0), toward));
    const sc_vec3 side = vec_length(square) > 0 ? square : draw_list->camera.right;
    const sc_vec3 across = vec_scale(side, body.radius);
    const sc_vec3 up = vec_cross(toward, across);
    debug_draw_arc(draw_list, &(sc_transform){.at = high, .x = across, .z = up}, -90, 90, style);
    debug_draw_arc(draw_list, &(sc_transform){.at = low, .x = across, .z = up}, 90, 270, style);
    debug_draw_line(draw_list, vec_add(low, across), vec_add(high, across), style);
    debug_draw_line(draw_list, vec_sub(low, across), vec_sub(high, across), style);

    const line_style_t faint = {colour_fade(style.colour, 0.35f), 0.75f * style.width, false};
    debug_draw_ring(draw_list, low, body.radius, faint);
    debug_draw_ring(draw_list, high, body.radius, faint);
}

/* A dotted line to a pair of cross hairs, so that it is not taken for a normal. */
static void draw_aim(draw_list_t *draw_list, sc_character_capsule body, const sc_camera *camera,
                     float opacity) {
    const sc_vec3 aim = sc_aim_direction(camera->aim);
    const sc_vec3 chest = vec_add_y(body.foot, 0.55f * body.height);
    const sc_vec3 mark = vec_mul_add(chest, aim, body.radius + AIM_LENGTH);
    const sc_transform sight =
        debug_draw_billboard(draw_list, mark, debug_line_width(draw_list, mark, 5.5f));
    const line_style_t style = {colour_with_alpha(PALETTE_AIM, opacity), 1.3f, false};
    debug_draw_dashes(draw_list, vec_mul_add(chest, aim, body.radius + 0.3f),
                      vec_mul_add(mark, aim, -0.2f), 0.11f, 0, style);
    debug_draw_arc(draw_list, &(sc_transform){.at = mark, .x = sight.x, .z = sight.y}, 0, 360,
                   style);
    for (int32_t hair = 0; hair < 4; hair++) {
        const sc_vec3 spoke = vec_scale(hair % 2 ? sight.x : sight.y, hair < 2 ? 1 : -1);
        debug_draw_line(draw_list, vec_mul_add(mark, spoke, 0.5f), vec_mul_add(mark, spoke, 1.7f),
                        style);
    }
}

static void draw_arm(draw_list_t *draw_list, const sc_camera *camera, float radius) {
    const line_style_t free = {colour_with_alpha(PALETTE_ARM_FREE, 0.85f), 2, true};
    const line_style_t blocked = {colour_with_alpha(PALETTE_ARM_BLOCKED, 0.85f), 2, true};
    const sc_transform disc = debug_draw_billboard(draw_list, camera->stop, radius);
    const sc_transform dot = debug_draw_billboard(draw_list, camera->position, 0.1f);
    debug_draw_line(draw_list, camera->pivot, camera->stop, free);
    debug_draw_dashes(draw_list, camera->stop, camera->wanted, 0.3f, 0, blocked);
    debug_draw_arc(draw_list, &(sc_transform){.at = disc.at, .x = disc.x, .z = disc.y}, 0, 360,
                   free);
    debug_draw_disc(draw_list, &dot, rgb(PALETTE_WHITE), rgb(PALETTE_WHITE));
}

void overlay_hero(draw_list_t *draw_list, const tick_view_t *tick_view, level_view_t view,
                  float clarity) {
    const sc_game_state *game = tick_view->game;
    const sc_mover *mover = &game->heroes[0].mover;
    sc_character_capsule body = character_body(tick_view, SC_HERO);
    body.foot = mover->foot;
    if (!overlay_has_room(draw_list)) {
        return;
    }
    draw_noise(draw_list, tick_view->level->desc.world, tick_view->effects);
    draw_trail(draw_list, tick_view_hero_effects(tick_view, 0));
    if (sc_hero_is_absent(&game->heroes[0])) {
        return;
    }
    /* Only flight follows the aim, so it is faint until the hero leaves the ground. */
    draw_aim(draw_list, body, &game->cameras[0], clarity * (mover->grounded ? 0.3f : 0.7f));
    draw_capsule(
        draw_list, body,
        (line_style_t){colour_with_alpha(palette_capsule(mover), 0.7f * clarity), 1.4f, false});
    if (clarity > 0) {
        overlay_contacts(draw_list, body, mover);
    }

    /* In the quarter view it would cross the action, so only a level about the camera has it. */
    if (view == LEVEL_VIEW_TOP ||
        (view == LEVEL_VIEW_QUARTER && tick_view->level->view == LEVEL_VIEW_FOLLOW)) {
        draw_arm(draw_list, &game->cameras[0], tick_view->game->params.camera.radius);
    }
}
