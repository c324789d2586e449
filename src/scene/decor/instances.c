/* The level's own art, where it stands. */
#include "level/mesh/skin.h"
#include "scene/decor/decor.h"
#include "scene/models/authored.h"

#define PLAIN_SCENERY 0xa09c94

static uint32_t paint_of(const art_instance_t *instance, uint32_t part) {
    return instance->paints ? instance->paints[part] : SC_STONE;
}

bool decor_dresses_part(const art_instance_t *instance, uint32_t part) {
    const asset_part_t *own = &instance->asset->parts[part];
    return own->solid_count > 0 && (own->count == 0 || paint_of(instance, part) != SC_STONE);
}

void decor_draw_instance(draw_list_t *draw_list, const sc_world *world,
                         const art_instance_t *instance, bool two_sided) {
    const asset_t *asset = instance->asset;
    const sc_transform transform = {sc_world_local(world, instance->at), instance->x, instance->y,
                                    instance->z};
    const uint8_t sides = two_sided ? TWO_SIDED : 0;
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const asset_part_t *part = &asset->parts[i];
        if (decor_dresses_part(instance, i)) {
            continue;
        }
        if (paint_of(instance, i) != SC_STONE) {
            authored_paint_part(draw_list, asset, part, &transform,
                                (draw_material_t){rgb(paint_of(instance, i)), PAINTED + sides});
        } else if (!asset->materials[part->material].has_look) {
            authored_paint_part(draw_list, asset, part, &transform,
                                (draw_material_t){rgb(PLAIN_SCENERY), MASONRY + sides});
        } else {
            authored_draw_part(draw_list, asset, part, &transform, two_sided);
        }
    }
}
