/* An arrow along the normal of each thing that the hero touches. Every normal runs through the
 * capsule, so each arrow is bold only where it is clear of the body. */
#include "scene/models/colour.h"
#include "scene/overlays/overlays.h"
#include "scene/palette.h"

#define ARROW_LENGTH 0.8f /* as it appears, whichever way it points */
#define ARROW_WIDTH 4.5f
#define BODY_MARGIN 1.2f /* in radii: the helmet and the arms stand out of the capsule */
#define RING_RADIUS 1.9f /* in radii */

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

static void draw_normal(draw_list_t *draw_list, sc_character_capsule body, sc_vec3 root,
                        sc_vec3 normal, float length, rgba_t colour) {
    enum {
        MAX_STEPS = 32
    };
    sc_vec3 clear = root;
    for (int32_t i = 0; i < MAX_STEPS && overlaps_body(draw_list, body, clear); i++) {
        clear = vec_mul_add(clear, normal, body.height / 20);
    }
    const line_style_t thread = {colour_fade(colour, 0.7f), 1.8f, true};
    const line_style_t bold = {colour, ARROW_WIDTH, true};
    debug_draw_line(draw_list, root, clear, thread);
    /* Close to the camera, a length in metres would cross the whole picture. */
    const float shown = minf(length, debug_line_width(draw_list, clear, 20 * ARROW_WIDTH));
    debug_draw_arrow(
        draw_list, clear,
        vec_mul_add(clear, normal, shown / debug_foreshortening(draw_list, clear, normal)), bold);
}

/* The normal of a floor or a ceiling would run the length of the body. So a ring lies on the
 * surface round the contact, and the arrow stands on its left (-1) or right (1) edge. */
static void draw_beside(draw_list_t *draw_list, sc_character_capsule body,
                        const sc_contact *contact, float side, rgba_t colour) {
    const sc_vec3 centre = vec_mul_add(contact->point, contact->normal, OVERLAY_LIFT);
    const sc_vec3 across =
        vec_scale(vec_normalize(as_seen(draw_list->camera.right, contact->normal)),
                  side * RING_RADIUS * body.radius);
    debug_draw_arc(
        draw_list,
        &(sc_transform){.at = centre, .x = across, .z = vec_cross(across, contact->normal)}, 0, 360,
        (line_style_t){colour_fade(colour, 0.6f), 1.8f, false});
    draw_normal(draw_list, body, vec_add(centre, across), contact->normal, 0.75f * ARROW_LENGTH,
                colour);
}

static bool is_sideways(const sc_contact *contact) {
    return contact->kind == SC_CONTACT_WALL || contact->kind == SC_CONTACT_STEEP;
}

/* The side of the picture to which the other arrows do not point. */
static float free_side(const draw_list_t *draw_list, const sc_mover *mover) {
    float lean = 0;
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        const sc_contact *contact = &mover->contacts[i];
        lean += is_sideways(contact) ? vec_dot(contact->normal, draw_list->camera.right) : 0;
    }
    return lean > 0 ? -1 : 1;
}

void overlay_contacts(draw_list_t *draw_list, sc_character_capsule body, const sc_mover *mover) {
    const float side = free_side(draw_list, mover);
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        const sc_contact *contact = &mover->contacts[i];
        const rgba_t colour = rgb(PALETTE_CONTACTS[contact->kind]);
        if (is_sideways(contact)) {
            draw_normal(draw_list, body, contact->point, contact->normal, ARROW_LENGTH, colour);
        } else {
            draw_beside(draw_list, body, contact, side, colour);
        }
    }
}
