/* The contact shadow along the foot of walls, which seats them on the ground. */
#include "scene/decor/decor.h"
#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"
#include "view/palette.h"

void decor_draw_contact_shadows(draw_list_t *draw_list, const sc_array *contact_shadows) {
    const contact_shadow_t *all = contact_shadows->items;
    for (uint32_t i = 0; i < contact_shadows->count; i++) {
        const contact_shadow_t *shade = &all[i];
        const sc_vec3 middle = vec_lerp(shade->from, shade->to, 0.5f);
        if (middle.y < draw_list->ceiling &&
            draw_list_shows(draw_list, middle, vec_distance(middle, shade->to) + 0.5f)) {
            const sc_vec3 corners[4] = {shade->from, shade->to, shade->outer_to, shade->outer_from};
            debug_draw_band(draw_list, corners, colour_with_alpha(PALETTE_INK, 0.42f),
                            colour_with_alpha(PALETTE_INK, 0), false);
        }
    }
}
