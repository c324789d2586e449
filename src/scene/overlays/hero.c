/* The hero as the simulation has it: a capsule that touches things, makes noise and aims. */
#include "scene/models/figures.h"
#include "scene/models/tint.h"
#include "scene/overlays/overlays.h"
#include "scene/palette.h"

#define NORMAL_LENGTH 0.75f
#define AIM_LENGTH 1.5f

static void draw_noise(sketch *out, const afterglow *glow) {
    for (uint32_t i = 0; i < glow->ring_count; i++) {
        const noise_ring *noise = &glow->rings[i];
        const float left = 1 - (float)(noise->age + 1) / (RING_TICKS + 1);
        overlay_ring(out, noise->centre, noise->radius * (1 - left * left * left),
                     (pen){tint(PALETTE_NOISE, 0.6f * left), 1 + 2 * left, false});
    }
}

static void draw_trail(sketch *out, const afterglow *glow) {
    for (uint32_t i = 1; i < glow->trail_count; i++) {
        const float freshness = 1 - (float)(glow->trail_count - i) / TRAIL_POINTS;
        stroke_line(out, vec_raise(glow->trail[i - 1], OVERLAY_LIFT),
                    vec_raise(glow->trail[i], OVERLAY_LIFT),
                    (pen){tint(PALETTE_TRAIL, 0.6f * freshness), 1 + 1.5f * freshness, false});
    }
}

/* Its outline from the lens, and a hoop at each end of its straight part. */
static void draw_capsule(sketch *out, sc_body body, pen ink) {
    const sc_vec3 low = vec_raise(body.foot, body.radius);
    const sc_vec3 high = vec_raise(body.foot, body.height - body.radius);
    const sc_vec3 toward = sketch_toward_lens(out, low);
    const sc_vec3 square = vec_unit(vec_cross(vec3(0, 1, 0), toward));
    const sc_vec3 side = vec_length(square) > 0 ? square : out->view.right;
    const sc_vec3 across = vec_scale(side, body.radius);
    const sc_vec3 up = vec_cross(toward, across);
    stroke_arc(out, &(stance){.at = high, .x = across, .z = up}, -90, 90, ink);
    stroke_arc(out, &(stance){.at = low, .x = across, .z = up}, 90, 270, ink);
    stroke_line(out, vec_add(low, across), vec_add(high, across), ink);
    stroke_line(out, vec_sub(low, across), vec_sub(high, across), ink);

    const pen faint = {tint_fade(ink.colour, 0.55f), 0.75f * ink.width, false};
    stroke_ring(out, low, body.radius, faint);
    stroke_ring(out, high, body.radius, faint);
}

static void draw_contacts(sketch *out, const sc_mover *mover) {
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        const sc_contact *contact = &mover->contacts[i];
        const rgba colour = rgb(PALETTE_CONTACTS[contact->kind]);
        stroke_arrow(out, contact->point, vec_along(contact->point, contact->normal, NORMAL_LENGTH),
                     (pen){colour, 2.6f, true});
    }
}

static void draw_aim(sketch *out, sc_body body, const sc_camera *camera) {
    const sc_vec3 aim = sc_camera_aim_direction(camera);
    const sc_vec3 chest = vec_raise(body.foot, 0.55f * body.height);
    stroke_arrow(out, vec_along(chest, aim, body.radius + 0.3f),
                 vec_along(chest, aim, body.radius + AIM_LENGTH),
                 (pen){tint(PALETTE_AIM, 0.6f), 2, false});
}

static void draw_arm(sketch *out, const sc_camera *camera, float radius) {
    const pen free = {tint(PALETTE_ARM_FREE, 0.85f), 2, true};
    const pen blocked = {tint(PALETTE_ARM_BLOCKED, 0.85f), 2, true};
    const stance disc = stroke_billboard(out, camera->stop, radius);
    const stance dot = stroke_billboard(out, camera->lens, 0.1f);
    stroke_line(out, camera->pivot, camera->stop, free);
    stroke_dashes(out, camera->stop, camera->wanted, 0.3f, 0, blocked);
    stroke_arc(out, &(stance){.at = disc.at, .x = disc.x, .z = disc.y}, 0, 360, free);
    stroke_disc(out, &dot, rgb(PALETTE_WHITE), rgb(PALETTE_WHITE));
}

void overlay_hero(sketch *out, const moment *now, level_view view) {
    const sc_state *state = now->frame.state;
    const sc_mover *mover = &state->hero.mover;
    sc_body body = figure_body(now, SC_HERO);
    body.foot = mover->foot;
    if (!overlay_has_room(out)) {
        return;
    }
    draw_noise(out, now->glow);
    draw_trail(out, now->glow);
    if (sc_hero_is_absent(&state->hero)) {
        return;
    }
    draw_aim(out, body, &state->camera);
    draw_capsule(out, body, (pen){tint(palette_capsule(mover), 0.8f), 1.6f, true});
    draw_contacts(out, mover);

    /* In the quarter view it would cross the action, so only a level about the camera has it. */
    if (view == LEVEL_VIEW_TOP ||
        (view == LEVEL_VIEW_QUARTER && now->level->view == LEVEL_VIEW_FOLLOW)) {
        draw_arm(out, &state->camera, now->frame.params.camera.radius);
    }
}
