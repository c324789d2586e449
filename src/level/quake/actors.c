/* The start, the monsters and the lights; and the size of Quake's player. */
#include "base/dvec3.h"
#include "base/name_lookup.h"
#include "base/trig.h"
#include "collision/cast.h"
#include "level/quake/entity.h"

enum {
    STARTS_OFF = 1,  /* a light's spawnflag */
    START_DROP = 64, /* units; a start that is any higher is meant to be fallen from */
    LETHAL_DAMAGE = 100,
    MAX_PATROL = 256
};

/* ---- The player ------------------------------------------------------------------------------ */

#define JUMP_SPEED 270.0
#define GRAVITY 800.0
#define JUMP_TIME (JUMP_SPEED / GRAVITY)
#define JUMP_HEIGHT (JUMP_SPEED * JUMP_TIME / 2)
#define STEP_HEIGHT 18

static const struct {
    const char *name;
    double value;
    bool is_in_units;
} PLAYER[] = {
    {"capsule.radius", PLAYER_RADIUS, true},
    {"capsule.height", PLAYER_HEIGHT, true},
    {"move.step_height", STEP_HEIGHT, true},
    {"move.slope_limit", 45.6, false},
    {"move.max_fall", 2000, true},
    {"stat.speed", 320, true},
    {"jump.height", JUMP_HEIGHT, true},
    {"jump.time", JUMP_TIME, false},
    {"battery.max", 0, false},
    {"attack.reach", 64, true},
    {"camera.pivot", PLAYER_HEIGHT, true},
    {"guard.radius", PLAYER_RADIUS, true},
    {"guard.height", PLAYER_HEIGHT, true},
    {"guard.step_height", STEP_HEIGHT, true},
    {"guard.eye_height", 48, true},
    {"guard.attack_range", 48, true},
    {"guard.hit_range", 60, true},
};

const sc_setting *quake_settings(parser_t *parser, double scale, uint32_t *count) {
    sc_setting *settings = PARSER_NEW(parser, parser->kept, sc_setting, COUNT_OF(PLAYER));
    for (*count = 0; *count < COUNT_OF(PLAYER); ++*count) {
        sc_setting *setting = &settings[*count];
        parse_check(parser, WHOLE_FILE,
                    sc_param_find(PLAYER[*count].name, &setting->param, &parser->error));
        const sc_range limits = SC_PARAMS[setting->param].limits;
        const double value = PLAYER[*count].value * (PLAYER[*count].is_in_units ? scale : 1);
        setting->value = clampf((float)(round(value * 1e4) / 1e4), limits.low, limits.high);
    }
    return settings;
}

/* ---- From the map ---------------------------------------------------------------------------- */

static float level_yaw(const quake_map_t *map, const entity_t *entity) {
    return sc_wrap_degrees(entity_yaw(map, entity) + 90 + map->source->site.placement.yaw);
}

static sc_point foot_of(const quake_map_t *map, const entity_t *entity) {
    return to_level_place(map, dvec3_sub(entity->origin, (sc_point){0, 0, PLAYER_ORIGIN}));
}

/* A start with a targetname is where Quake 2 puts someone who comes from another map. */
static int32_t rank_as_start(const entity_t *entity) {
    return entity->kind == ENTITY_START ? 2 + !entity->targetname
                                        : entity->kind == ENTITY_SPARE_START;
}

void add_start(quake_map_t *map) {
    quake_entities_t *out = map->out;
    const entity_t *best = NULL;
    for (const entity_t *entity = map->entities; entity < map->end; entity++) {
        best = rank_as_start(entity) > (best ? rank_as_start(best) : 0) ? entity : best;
    }
    if (best && !out->has_start) {
        map->at = best->source->at;
        out->has_start = true;
        out->start = foot_of(map, best);
        out->start_yaw = level_yaw(map, best);
        out->start_scale = map->source->site.placement.scale;
    }
}

void add_light(const quake_map_t *map, entity_t *entity) {
    const bool is_off = entity->targetname && (entity->spawnflags & STARTS_OFF);
    if (!is_off && entity_number(map, entity, "light", 1) > 0 &&
        !map_find(entity->source, "_sun")) {
        const sc_point place = to_level_place(map, entity->origin);
        PARSER_ADD(map->parser, map->out->torches, &place);
    }
}

/* A path that ends, or joins itself midway, is walked as a round. */
static void add_patrol(const quake_map_t *map, const entity_t *monster, pending_guard_t *guard) {
    sc_array *patrol = guard->patrol = parser_array(map->parser, &map->parser->scratch);
    guard->stops = parser_array(map->parser, map->parser->kept);
    const entity_t *seen[MAX_PATROL] = {0};
    for (const entity_t *corner = target_of(map, monster, ENTITY_CORNER);
         corner && patrol->count < MAX_PATROL; corner = target_of(map, corner, ENTITY_CORNER)) {
        for (uint32_t i = 0; i < patrol->count; i++) {
            if (seen[i] == corner) {
                return;
            }
        }
        seen[patrol->count] = corner;
        const sc_point place = to_level_place(map, corner->origin);
        PARSER_ADD(map->parser, patrol, &place);
        PARSER_ADD(map->parser, guard->stops,
                   &(sc_patrol_stop){.wait = entity_seconds(map, corner, "wait", 0)});
    }
}

/* The condition that it has sunk or fallen into a lethal volume that it starts over, or "". */
static const char *or_sunk(const quake_map_t *map, const entity_t *monster) {
    const sc_point at = to_level_place(map, monster->origin);
    const char *name = monster->name;
    for (const entity_t *hurt = map->entities; hurt < map->end; hurt++) {
        if (hurt->kind != ENTITY_HURT || entity_number(map, hurt, "dmg", 0) < LETHAL_DAMAGE) {
            continue;
        }
        const daabb_t box = to_level_box(map, hurt->bounds);
        if (at.x > box.low.x && at.x < box.high.x && at.z > box.low.z && at.z < box.high.z &&
            at.y > box.low.y) {
            return CONDITION(
                map,
                " or %s.y <= %.8g and %s.x > %.8g and %s.x < %.8g and %s.z > %.8g and %s.z < %.8g",
                name, box.high.y, name, box.low.x, name, box.high.x, name, box.low.z, name,
                box.high.z);
        }
    }
    return "";
}

static bool fires_on_death(const quake_map_t *map, const entity_t *monster) {
    const entity_list_t targets = entities_named_by(map, monster, "target");
    bool fires = entities_named_by(map, monster, "killtarget").count > 0;
    for (uint32_t i = 0; i < targets.count; i++) {
        fires |= targets.items[i]->signal != SIGNAL_IGNORED;
    }
    return fires;
}

/* A guard has no health, so the first blow stands for its death. */
void add_monster(const quake_map_t *map, entity_t *entity) {
    if (map->out->guards->count == SC_MAX_GUARDS) {
        parse_warn(map->parser, WHOLE_FILE, "only the first %d monsters become guards",
                   SC_MAX_GUARDS);
        return;
    }
    pending_guard_t guard = {entity->name, entity_line(map, entity),
                             to_level_place(map, entity->origin), .yaw = level_yaw(map, entity)};
    add_patrol(map, entity, &guard);
    PARSER_ADD(map->parser, map->out->guards, &guard);
    if (fires_on_death(map, entity)) {
        pending_trigger_t *death =
            add_trigger(map, entity, "_beaten", NULL,
                        CONDITION(map, "%s.stunned == 1 or %s.present == 0%s", entity->name,
                                  entity->name, or_sunk(map, entity)));
        death->desc.once = true;
        death->desc.delay = entity_seconds(map, entity, "delay", 0);
        fire_targets(map, death, entity);
    }
}

/* ---- Into the level -------------------------------------------------------------------------- */

/* From a little above, since the place may be on the floor itself. */
sc_vec3 floor_under(const sc_world *world, sc_point place, double drop) {
    static const float ABOVE = 0.01f;
    const sc_vec3 at = sc_world_local(world, place);
    sc_hit hit;
    const bool found = sc_cast_ray(&(sc_query_world){.world = world}, vec_add_y(at, ABOVE),
                                   vec_add_y(at, (float)-drop), &hit);
    return found ? vec3(at.x, hit.point.y, at.z) : at;
}

static sc_guard_desc place_guard(const loader_t *loader, const pending_guard_t *guard) {
    const sc_world *world = loader->out->desc.world;
    sc_vec3 *patrol =
        PARSER_NEW(loader->parser, loader->parser->kept, sc_vec3, guard->patrol->count);
    for (uint32_t i = 0; i < guard->patrol->count; i++) {
        patrol[i] =
            floor_under(world, ((const sc_point *)guard->patrol->items)[i], SC_MAX_WORLD_WIDTH);
    }
    return (sc_guard_desc){.name = guard->name,
                           .post = floor_under(world, guard->post, SC_MAX_WORLD_WIDTH),
                           .yaw = guard->yaw,
                           .patrol = patrol,
                           .stops = guard->stops->items,
                           .patrol_count = guard->patrol->count,
                           .stop_count = guard->stops->count};
}

void place_actors(loader_t *loader, const quake_entities_t *entities) {
    parser_t *parser = loader->parser;
    sc_level_desc *desc = &loader->out->desc;
    if (entities->has_start) {
        loader->has_start = true;
        desc->start = floor_under(desc->world, entities->start, START_DROP * entities->start_scale);
        desc->start_yaw = entities->start_yaw;
    }
    desc->torch_count = entities->torches->count;
    sc_vec3 *torches = PARSER_NEW(parser, parser->kept, sc_vec3, desc->torch_count);
    for (uint32_t i = 0; i < desc->torch_count; i++) {
        torches[i] = sc_world_local(desc->world, ((const sc_point *)entities->torches->items)[i]);
    }
    desc->torches = torches;
}

void quake_add_guards(loader_t *loader) {
    level_t *out = loader->out;
    const uint32_t own = out->desc.guard_count;
    const uint32_t more = loader->quake ? loader->quake->guards->count : 0;
    if (more == 0) {
        return;
    }
    if (own + more > SC_MAX_GUARDS) {
        parse_fail(loader->parser, WHOLE_FILE,
                   "there are %zu guards, over the limit of %d; remove some", (size_t)own + more,
                   SC_MAX_GUARDS);
    }
    sc_guard_desc *descs = loader_extend(loader, out->desc.guards, own, more, sizeof *descs);
    level_guard_t *guards = loader_extend(loader, out->guards, own, more, sizeof *guards);
    for (uint32_t i = 0; i < more; i++) {
        const pending_guard_t *guard = (const pending_guard_t *)loader->quake->guards->items + i;
        descs[own + i] = place_guard(loader, guard);
        guards[own + i] = (level_guard_t){.line = guard->line, .column = 1};
        for (uint32_t k = 0; k < own; k++) {
            if (sc_same_name(descs[k].name, guard->name)) {
                parse_fail(loader->parser, (source_pos_t){guards[k].line, guards[k].column},
                           "two guards are named \"%s\"; give each its own `name`", guard->name);
            }
        }
    }
    out->store->patrols =
        loader_extend(loader, out->store->patrols, own, more, sizeof(doc_node_t *));
    out->desc.guards = loader->guards = descs;
    out->desc.guard_count += more;
    out->guards = guards;
}
