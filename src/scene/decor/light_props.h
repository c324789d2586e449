/* What stands in one place and gives light: torches, teleport pads, lanterns and lava. */
#ifndef SCENE_DECOR_LIGHT_PROPS_H
#define SCENE_DECOR_LIGHT_PROPS_H

#include "replay/tick_view.h"
#include "scene/decor/decor.h"

typedef struct fixtures {
    tray flames;      /* of sc_vec3: the base of each torch's */
    tray torch_lamps; /* of raster_lamp, in the same order */
    tray vents;       /* of sc_vec3: places on deadly ground that glow and spit */
} fixtures;

/* Adds their holders to the scenery. Returns false if memory runs out. */
bool fixtures_install(fixtures *lights, const scenery *set);
void fixtures_release(fixtures *lights);

void fixtures_draw(const fixtures *lights, sketch *out, const moment *now, int32_t tick);

/* Adds a float for each torch: the factor on its strength. */
void fixtures_flicker(const fixtures *lights, int32_t tick, tray *factors);

#endif
