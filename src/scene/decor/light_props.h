/* What stands in one place and gives light: torches and lava. */
#ifndef SCENE_DECOR_LIGHT_PROPS_H
#define SCENE_DECOR_LIGHT_PROPS_H

#include "scene/decor/decor.h"

typedef struct light_props {
    sc_array flames;       /* of sc_vec3: the base of each torch's */
    sc_array torch_lights; /* of raster_point_light_t, in the same order */
    sc_array vents;        /* of sc_vec3: places on deadly ground that glow and spit */
} light_props_t;

/* Adds their holders to the decoration. Returns false if memory runs out. */
bool light_props_install(light_props_t *props, const decor_t *decor);
void light_props_release(light_props_t *props);

void light_props_draw(const light_props_t *props, draw_list_t *draw_list, int32_t tick);

/* Adds a float for each torch: the factor on its strength. */
void light_props_flicker(const light_props_t *props, int32_t tick, sc_array *factors);

#endif
