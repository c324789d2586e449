/* From a map's text to a level: the world's solids, then each entity in turn. */
#include "level/quake/quake.h"

#include "base/dvec3.h"
#include "game/triggers.h"
#include "level/quake/entity.h"
#include "level/sections/sections.h"

static entity_fn *const ADDERS[ENTITY_KINDS] = {
    [ENTITY_WALL] = add_wall,
    [ENTITY_BREAKABLE] = add_breakable,
    [ENTITY_DOOR] = add_door,
    [ENTITY_SECRET_DOOR] = add_secret_door,
    [ENTITY_LIFT] = add_lift,
    [ENTITY_TRAIN] = add_train,
    [ENTITY_BUTTON] = add_button,
    [ENTITY_ONCE] = add_touch_trigger,
    [ENTITY_MULTIPLE] = add_touch_trigger,
    [ENTITY_TELEPORT] = add_teleport,
    [ENTITY_HURT] = add_hurt,
    [ENTITY_PUSH] = add_push,
    [ENTITY_EXIT] = add_exit,
    [ENTITY_RELAY] = add_relay_entity,
    [ENTITY_COUNTER] = add_counter,
    [ENTITY_KEY] = add_item,
    [ENTITY_ITEM] = add_item,
    [ENTITY_LIGHT] = add_light,
    [ENTITY_MONSTER] = add_monster,
};

/* ---- What stands still ----------------------------------------------------------------------- */

const mesh_import_t *shape_map_solid(const quake_map_t *map, world_solid_t *solid,
                                     const sc_array *polygons, sc_point shift,
                                     const doc_node_t *keys) {
    mesh_import_t *mesh = mesh_of_polygons(&map->textures, polygons->items, polygons->count, shift);
    const mesh_site_t site = {keys, map->source->site.placement, .has_scale = true, .has_up = true};
    if (!mesh->is_plain && !solid->looks.is_invisible) {
        mesh->kept_asset = art_add_asset(&map->loader->art, mesh->asset);
    }
    solid->desc.kind = mesh->count > 0 ? SC_SOLID_MESH : SC_SOLID_TRIANGLES;
    solid->desc.colour = SC_STONE;
    if (keys) { /* a mistake in them is the level file's */
        map->parser->path = map->loader->out->path;
        solid->at = keys->at;
    }
    shape_mesh_solid(map->loader, map->builder, solid, mesh, &site);
    map->parser->path = map->source->path;
    return mesh;
}

/* A class that is left out still has its brushes, since a floor may be made of them. */
bool is_part_of_world(const entity_t *entity) {
    return entity->kind < ENTITY_BREAKABLE && !entity->name;
}

static sc_array *unite_world(const quake_map_t *map) {
    parser_t *parser = map->parser;
    sc_array *brushes = parser_array(parser, &parser->scratch);
    sc_array *within = parser_array(parser, &parser->scratch);
    for (const entity_t *entity = map->entities; entity < map->end; entity++) {
        for (uint32_t i = 0; is_part_of_world(entity) && i < entity->brush_count; i++) {
            PARSER_ADD(parser, brushes, &entity->brushes[i]);
        }
        if (entity->kind == ENTITY_START || entity->kind == ENTITY_SPARE_START ||
            entity->kind == ENTITY_DESTINATION || entity->kind == ENTITY_MONSTER) {
            const sc_point above = dvec3_add(entity->origin, (sc_point){0, 0, 1});
            PARSER_ADD(parser, within, &above);
        }
    }
    sc_array *polygons = brushes_unite(parser, brushes->items, brushes->count);
    if (map->out->has_start) {
        remove_outside(parser, polygons, within->items, within->count);
    }
    return polygons;
}

typedef enum world_part {
    PART_DRAWN,
    PART_SKY,
    PART_CLIP,
    WORLD_PARTS
} world_part_t;

static world_part_t part_of(const polygon_t *polygon) {
    return polygon_is_drawn(polygon) || !contents_collide(polygon->contents) ? PART_DRAWN
           : face_is_sky(polygon->face)                                      ? PART_SKY
                                                                             : PART_CLIP;
}

/* Sky and clip are solids of their own, so that they are unseen in every view. */
static void add_world_part(const quake_map_t *map, const sc_array *all, world_part_t part) {
    parser_t *parser = map->parser;
    const doc_node_t *keys = map->source->site.keys;
    const char *const names[] = {map->source->name, "sky", "clip"};
    sc_array *polygons = parser_array(parser, &parser->scratch);
    for (uint32_t i = 0; i < all->count; i++) {
        const polygon_t *polygon = (const polygon_t *)all->items + i;
        if (part_of(polygon) == part &&
            (polygon_is_drawn(polygon) || contents_collide(polygon->contents))) {
            PARSER_ADD(parser, polygons, polygon);
        }
    }
    if (polygons->count == 0 && part != PART_DRAWN) {
        return;
    }
    world_solid_t solid = {.desc.name = names[part], .looks.is_invisible = part != PART_DRAWN};
    const mesh_import_t *mesh =
        shape_map_solid(map, &solid, polygons, (sc_point){0}, part == PART_DRAWN ? keys : NULL);
    solid.desc.line = keys ? keys->at.line : 0;
    world_add_solid(map->builder, &solid);
    if (!keys && part == PART_DRAWN && mesh->part_count > 0) {
        list_mesh_names(parser, mesh, &map->loader->out->bare_mesh);
    }
}

/* ---- The whole ------------------------------------------------------------------------------- */

/* No entity may take a name that the level file gives. */
static void reserve_names(const loader_t *loader, sc_array *names) {
    parser_t *parser = loader->parser;
    for (size_t i = 0; i < SC_MAX_HEROES; i++) {
        PARSER_ADD(parser, names, &SC_HERO_NAMES[i]);
    }
    for (const char *const *name = NAMES("flag", "gold_key", "silver_key"); *name; name++) {
        PARSER_ADD(parser, names, name);
    }
    for (const char *const *key = NAMES("solids", "guards", "triggers"); *key; key++) {
        for (const doc_node_t *item = doc_items(parser, doc_get(loader->root, *key), MAX_LISTED);
             item; item = item->next) {
            const char *name = doc_text_or(parser, doc_get(item, "name"), NULL);
            if (name) {
                PARSER_ADD(parser, names, &name);
            }
        }
    }
}

static quake_entities_t *entities_of(loader_t *loader) {
    parser_t *parser = loader->parser;
    sc_arena *scratch = &parser->scratch;
    if (!loader->quake) {
        loader->quake = PARSER_NEW(parser, scratch, quake_entities_t, 1);
        *loader->quake = (quake_entities_t){.names = parser_array(parser, scratch),
                                            .flags = parser_array(parser, parser->kept),
                                            .triggers = parser_array(parser, scratch),
                                            .guards = parser_array(parser, scratch),
                                            .torches = parser_array(parser, scratch)};
        reserve_names(loader, loader->quake->names);
    }
    return loader->quake;
}

void quake_add_map(loader_t *loader, world_builder_t *builder, const quake_source_t *source) {
    parser_t *parser = loader->parser;
    quake_map_t map = {loader,
                       parser,
                       builder,
                       source,
                       entities_of(loader),
                       .textures = texture_folder_open(loader, source->path, source->textures)};
    const char *level_path = parser->path;
    const size_t triangles_before = builder->triangle_count;
    parser->path = source->path;
    const map_file_t file = map_file_parse(parser, source->text);
    if (file.entity_count == 0) {
        parse_fail(parser, WHOLE_FILE, "the map has no solid brush; draw a floor");
    }
    map.is_quake2 = file.is_quake2;
    read_entities(&map, &file);
    link_doors(&map);
    add_start(&map);
    const sc_array *polygons = unite_world(&map);
    for (world_part_t part = 0; part < WORLD_PARTS; part++) {
        add_world_part(&map, polygons, part);
    }
    for (entity_t *entity = map.entities; entity < map.end; entity++) {
        map.at = entity->source->at;
        if (ADDERS[entity->kind]) {
            ADDERS[entity->kind](&map, entity);
        }
        if (is_part_of_world(entity)) {
            add_liquids(&map, entity);
        }
    }
    if (builder->triangle_count == triangles_before) {
        parse_fail(parser, WHOLE_FILE, "the map has no solid brush; draw a floor");
    }
    warn_of_left_out(&map);
    parser->path = level_path;
}

static sc_trigger_desc place_trigger(const sc_world *world, const pending_trigger_t *pending) {
    sc_trigger_desc trigger = pending->desc;
    daabb_t box = pending->box;
    if (pending->drop > 0) {
        const sc_point middle = daabb_middle(box);
        const sc_vec3 floor =
            floor_under(world, (sc_point){middle.x, box.low.y, middle.z}, pending->drop);
        const double fall = box.low.y - sc_world_point(world, floor).y;
        box.low.y -= fall;
        box.high.y -= fall;
    }
    if (trigger.shape == SC_TRIGGER_BOX) {
        trigger.box = (sc_aabb){sc_world_local(world, box.low), sc_world_local(world, box.high)};
        trigger.at = vec_scale(vec_add(trigger.box.low, trigger.box.high), 0.5f);
    }
    sc_effect *effects = pending->effects->items;
    trigger.effects = effects;
    trigger.effect_count = pending->effects->count;
    if (trigger.effect_count > 0 && effects->kind == SC_EFFECT_TELEPORT) {
        effects->vector = sc_world_local(world, pending->destination);
    }
    return trigger;
}

void quake_add_entities(loader_t *loader) {
    const quake_entities_t *entities = loader->quake;
    sc_level_desc *desc = &loader->out->desc;
    if (!entities) {
        return;
    }
    const pending_trigger_t *const *pending = entities->triggers->items;
    sc_trigger_desc *triggers = PARSER_NEW(loader->parser, loader->parser->kept, sc_trigger_desc,
                                           entities->triggers->count);
    for (uint32_t i = 0; i < entities->triggers->count; i++) {
        triggers[i] = place_trigger(desc->world, pending[i]);
    }
    desc->triggers = triggers;
    desc->trigger_count = entities->triggers->count;
    desc->flags = entities->flags->items;
    desc->flag_count = entities->flags->count;
    place_actors(loader, entities);
}
