/* A guard's vision cone: the floor that it watches, tinted and outlined. */
#include "game/guard/vision_cone.h"
#include "scene/models/colour.h"
#include "scene/overlays/overlays.h"
#include "view/palette.h"

#define TINY_CONE_STRENGTH 0.55f

typedef struct cone_style {
    draw_list_t *draw_list;
    const sc_vision_cone *cone;
    rgba_t fill;
    line_style_t rim;
} cone_style_t;

/* It fades with distance. In a tiny picture it is one flat colour, which a terminal's palette does
 * not break into bands. */
static rgba_t fill_at(const cone_style_t *style, sc_vec3 at) {
    const float along = vec_xz_distance(style->cone->foot, at) / style->cone->range;
    return colour_fade(style->fill, overlay_has_room(style->draw_list) ? lerpf(0.42f, 0.12f, along)
                                                                       : TINY_CONE_STRENGTH);
}

static void draw_patch(void *context, const sc_cone_patch *patch) {
    const cone_style_t *style = context;
    if (patch->corners[0].at.y > style->draw_list->ceiling) {
        return;
    }
    sc_vec3 at[SC_CONE_MAX_CORNERS];
    rgba_t fills[SC_CONE_MAX_CORNERS];
    for (uint32_t i = 0; i < patch->count; i++) {
        at[i] = vec_add_y(patch->corners[i].at, patch->corners[i].lift + OVERLAY_LIFT);
        fills[i] = fill_at(style, at[i]);
    }
    for (uint32_t i = 1; i + 1 < patch->count; i += 2) {
        const uint32_t last = i + 2 < patch->count ? i + 2 : i + 1;
        debug_draw_patch(style->draw_list, (sc_vec3[]){at[0], at[i], at[i + 1], at[last]},
                         (rgba_t[]){fills[0], fills[i], fills[i + 1], fills[last]});
    }
    for (uint32_t i = 0; i < patch->count && overlay_has_room(style->draw_list); i++) {
        if (patch->corners[i].on_rim) {
            debug_draw_line(style->draw_list, at[i], at[(i + 1) % patch->count], style->rim);
        }
    }
}

void overlay_vision_cone(draw_list_t *draw_list, const tick_view_t *tick_view, uint32_t guard) {
    const sc_vision_cone cone = sc_vision_cone_of(tick_view->game, guard);
    if (!draw_list_shows(draw_list, cone.foot, cone.range)) {
        return;
    }
    const rgba_t colour = rgb(PALETTE_GUARD_MODES[tick_view->game->guards[guard].mode]);
    /* With no rim, only paleness tells a green cone from grass. */
    const rgba_t fill =
        colour_mix(colour, rgb(PALETTE_WHITE), overlay_has_room(draw_list) ? 0.12f : 0.4f);
    const line_style_t rim = {colour_mix(colour, colour_with_alpha(PALETTE_WHITE, 0.7f), 0.3f),
                              2.2f, false};
    sc_vision_cone_visit(&cone, draw_patch, &(cone_style_t){draw_list, &cone, fill, rim});
}
