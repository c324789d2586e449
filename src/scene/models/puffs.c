#include "scene/models/puffs.h"

#include "base/rng.h"
#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"
#include "scene/palette.h"

/* A ring of dust balls or stars that spreads and fades. */
typedef struct puff {
    int32_t count, ticks;
    uint32_t colour;
    bool starry;
    float height, spread, rise, size;
} puff_t;

#define DUST_COLOUR 0xe4dcd0

static const puff_t PUFFS[SC_EVENT_KINDS] = {
    [SC_EVENT_JUMP] = {6, 18, DUST_COLOUR, false, 0.08f, 0.4f, 0.1f, 0.1f},
    [SC_EVENT_LAND] = {9, 20, DUST_COLOUR, false, 0.08f, 0.65f, 0.12f, 0.12f},
    [SC_EVENT_HIT] = {7, 16, PALETTE_YELLOW, true, 0.75f, 0.75f, 0.4f, 0.16f},
    [SC_EVENT_STUN] = {7, 16, PALETTE_WHITE, true, 0.8f, 0.75f, 0.4f, 0.16f},
    [SC_EVENT_PICKUP] = {10, 36, PALETTE_LANTERN, true, 0.5f, 0.9f, 0.9f, 0.13f},
    [SC_EVENT_RESPAWN] = {10, 30, PALETTE_SKY, true, 0.2f, 0.7f, 1.3f, 0.13f},
    [SC_EVENT_DEATH] = {9, 40, 0x5a5468, false, 0.3f, 0.6f, 1, 0.2f},
};

static void draw_puff(draw_list_t *draw_list, const puff_t *kind, sc_vec3 centre, float life) {
    const sc_rng rng = rng_at(centre);
    const float flown = 1 - (1 - life) * (1 - life);
    for (int32_t i = 0; i < kind->count; i++) {
        const float vigour = rng_range(rng, (uint32_t)i, 0.65f, 1);
        const sc_vec3 outward = sc_yaw_direction(360 * ((float)i + vigour) / (float)kind->count);
        const sc_vec3 at =
            vec_mul_add(vec_add_y(centre, kind->height + kind->rise * flown * vigour), outward,
                        kind->spread * lerpf(0.3f, vigour, flown));
        const sc_transform mote =
            debug_draw_billboard(draw_list, at, kind->size * vigour * (1 - life * life));
        if (kind->starry) {
            debug_draw_star(draw_list, &mote, 4, rgb(kind->colour));
        } else {
            debug_draw_disc(draw_list, &mote, colour_with_alpha(kind->colour, 0.6f),
                            colour_with_alpha(kind->colour, 0.45f));
        }
    }
}

void effect_puffs(draw_list_t *draw_list, const tick_view_t *tick_view) {
    for (uint32_t i = 0; i < tick_view->effects->toast_count; i++) {
        const toast_t *recent = &tick_view->effects->toasts[i];
        const puff_t *kind = &PUFFS[recent->event.kind];
        if (recent->age < kind->ticks) {
            draw_puff(draw_list, kind, recent->event.at, (float)recent->age / (float)kind->ticks);
        }
    }
}
