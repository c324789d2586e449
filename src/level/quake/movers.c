/* The brush entities that move, or come and go. Each is put where it starts, which is not always
 * where it is drawn in the editor. */
#include <string.h>

#include "base/dvec3.h"
#include "base/name_lookup.h"
#include "base/trig.h"
#include "level/quake/entity.h"

/* Spawnflags. Quake 2's doors have only the first and the last. */
enum {
    DOOR_STARTS_OPEN = 1,
    DOOR_UNLINKED = 4,
    DOOR_GOLD_KEY = 8,
    DOOR_SILVER_KEY = 16,
    DOOR_TOGGLES = 32,
    SECRET_STAYS_OPEN = 1,
    SECRET_GOES_LEFT = 2,
    SECRET_GOES_DOWN = 4,
    SECRET_ALWAYS_SHOT = 16,
    LIFT_LOW_TRIGGER = 1
};

/* Units. */
enum {
    TOUCH = 2,
    DOOR_REACH = 60,
    LIFT_INSET = 25,
    LIP = 8
};

enum {
    CRUSHING_DAMAGE = 100
};

static const double MIN_SPEED = 0.001;  /* metres a second */
static const float MIN_TRAVEL = 0.001f; /* metres */
static const float SECRET_REST = 1;     /* seconds between its two moves */
static const float LIFT_REST = 3;       /* seconds at the top */

/* A solid's trip, in the map's units. */
typedef struct motion {
    sc_point start;       /* from where it is drawn */
    const sc_point *path; /* from the start */
    uint32_t path_count;
    double speed;
    sc_drive_desc drive; /* all else */
} motion_t;

/* ---- Solids ---------------------------------------------------------------------------------- */

static sc_drive_desc drive_of(const quake_map_t *map, const entity_t *entity,
                              const motion_t *motion) {
    parser_t *parser = map->parser;
    sc_vec3 *path = PARSER_NEW(parser, parser->kept, sc_vec3, motion->path_count);
    float farthest = 0;
    for (uint32_t i = 0; i < motion->path_count; i++) {
        path[i] = to_level_vector(map, motion->path[i]);
        farthest = maxf(farthest, vec_length(path[i]));
    }
    if (!(farthest <= SC_MAX_WORLD_WIDTH)) {
        parse_fail(parser, entity->source->at,
                   "this would travel over the limit of %d m; shorten its trip",
                   SC_MAX_WORLD_WIDTH);
    }
    if (farthest < MIN_TRAVEL) {
        return (sc_drive_desc){.present_while = motion->drive.present_while};
    }
    sc_drive_desc drive = motion->drive;
    const double speed = fabs(motion->speed) * map->source->site.placement.scale;
    drive.path = path;
    drive.path_count = motion->path_count;
    drive.speed = (float)fmin(fmax(speed, MIN_SPEED), SC_MAX_SOLID_SPEED);
    drive.crushes |= entity_number(map, entity, "dmg", 0) >= CRUSHING_DAMAGE;
    return drive;
}

/* Gives whether it moves: one that has nothing solid, or nowhere to go, does not. */
static bool add_solid(const quake_map_t *map, const entity_t *entity, const motion_t *motion) {
    sc_array *polygons = brushes_unite(map->parser, entity->brushes, entity->brush_count);
    world_solid_t solid = {.desc.name = entity->name, .at = entity->source->at};
    shape_map_solid(map, &solid, polygons, motion->start, NULL);
    sc_drive_desc *drive = &solid.desc.drive;
    if (solid.desc.triangle_count > 0) {
        solid.desc.movable = true;
        *drive = drive_of(map, entity, motion);
        drive->present_while = until_removed(map, entity, drive->present_while);
    }
    solid.desc.line = entity_line(map, entity);
    world_add_solid(map->builder, &solid);
    return drive->path_count > 0;
}

static daabb_t grown(daabb_t box, sc_point by) {
    return (daabb_t){dvec3_sub(box.low, by), dvec3_add(box.high, by)};
}

static daabb_t shifted(daabb_t box, sc_point by) {
    return (daabb_t){dvec3_add(box.low, by), dvec3_add(box.high, by)};
}

static daabb_t within_touch(daabb_t box) {
    return grown(box, (sc_point){TOUCH, TOUCH, TOUCH});
}

static double size_along(const entity_t *entity, sc_point direction) {
    return fabs(dvec3_dot(direction, dvec3_sub(entity->bounds.high, entity->bounds.low)));
}

/* By its own size, less its lip. */
static sc_point slide_of(const quake_map_t *map, const entity_t *entity, double lip) {
    const sc_point direction = entity_direction(map, entity);
    return dvec3_scale(direction,
                       size_along(entity, direction) - entity_number(map, entity, "lip", lip));
}

static pending_trigger_t *fire_on_contact(const quake_map_t *map, const entity_t *entity,
                                          daabb_t box, bool needs_attack, bool once) {
    const daabb_t near = within_touch(box);
    pending_trigger_t *trigger =
        add_trigger(map, entity, needs_attack ? "_hit" : "_touch", &near, NULL);
    trigger->desc.attack = needs_attack;
    trigger->desc.once = once;
    fire_entity(map, trigger, entity);
    return trigger;
}

/* Passes the signal on, and clears the flag of one that goes back. */
static void relay_to_targets(const quake_map_t *map, const entity_t *entity, float after,
                             bool stays) {
    if (!stays || has_targets(entity)) {
        add_relay(map, entity, "_fire", after + entity_seconds(map, entity, "delay", 0), !stays);
    }
}

void add_wall(const quake_map_t *map, entity_t *entity) {
    if (!is_part_of_world(entity)) {
        add_solid(map, entity, &(motion_t){0});
    }
}

void add_breakable(const quake_map_t *map, entity_t *entity) {
    const char *condition = CONDITION(map, "flag.%s == 0", flag_of(map, entity));
    add_solid(map, entity, &(motion_t){.drive.present_while = condition});
    if (!entity->targetname || entity_is_shootable(map, entity)) {
        fire_on_contact(map, entity, entity->bounds, true, true);
    }
    relay_to_targets(map, entity, 0, true);
}

/* ---- Doors ----------------------------------------------------------------------------------- */

static sc_point door_start(const quake_map_t *map, const entity_t *door) {
    return door->spawnflags & DOOR_STARTS_OPEN ? slide_of(map, door, LIP) : (sc_point){0};
}

static bool act_as_one(const quake_map_t *map, const entity_t *a, const entity_t *b) {
    if (map->is_quake2) {
        const char *team = map_text(a->source, "team");
        return team && map_find(b->source, "team") &&
               strcmp(team, map_text(b->source, "team")) == 0;
    }
    const sc_point gap = dvec3_max(dvec3_sub(a->bounds.low, b->bounds.high),
                                   dvec3_sub(b->bounds.low, a->bounds.high));
    return fmax(gap.x, fmax(gap.y, gap.z)) <= TOUCH &&
           !((a->spawnflags | b->spawnflags) & DOOR_UNLINKED);
}

/* The leader of each group is its first door. */
void link_doors(const quake_map_t *map) {
    for (entity_t *door = map->entities; door < map->end; door++) {
        if (door->kind != ENTITY_DOOR || door->leader != door) {
            continue;
        }
        door->signal = door->spawnflags & DOOR_TOGGLES ? SIGNAL_ADDS : SIGNAL_SETS;
        entity_t *last = door;
        for (const entity_t *member = door; member; member = member->next_door) {
            for (entity_t *other = door + 1; other < map->end; other++) {
                if (other->kind == ENTITY_DOOR && other->leader == other &&
                    act_as_one(map, member, other)) {
                    other->leader = door;
                    last = last->next_door = other;
                }
            }
        }
    }
}

/* What the doors that act as one have between them. */
typedef struct door_group {
    daabb_t box; /* round them, as they start */
    const char *key;
    bool is_named, is_shootable, has_targets, stays;
} door_group_t;

static door_group_t group_of(const quake_map_t *map, const entity_t *leader) {
    door_group_t group = {EMPTY_DAABB, .stays = true};
    for (const entity_t *door = leader; door; door = door->next_door) {
        const uint32_t flags = map->is_quake2 ? 0 : door->spawnflags;
        group.box = daabb_union(group.box, shifted(door->bounds, door_start(map, door)));
        group.is_named |= door->targetname != NULL;
        group.is_shootable |= entity_is_shootable(map, door);
        group.has_targets |= has_targets(door);
        group.stays &= entity_waits_for_ever(map, door);
        if (flags & (DOOR_GOLD_KEY | DOOR_SILVER_KEY)) {
            group.key = key_flag(map, flags & DOOR_GOLD_KEY ? "item_key2" : "item_key1");
        }
    }
    group.stays = (group.stays && leader->signal == SIGNAL_SETS) || group.key;
    return group;
}

static void fire_group_targets(const quake_map_t *map, pending_trigger_t *trigger,
                               const entity_t *leader) {
    for (const entity_t *door = leader; door; door = door->next_door) {
        fire_targets(map, trigger, door);
    }
}

static void add_door_openers(const quake_map_t *map, const entity_t *leader,
                             const door_group_t *group) {
    if (group->key) {
        const daabb_t near = within_touch(group->box);
        pending_trigger_t *lock =
            add_trigger(map, leader, "_lock", &near, CONDITION(map, "flag.%s >= 1", group->key));
        lock->desc.once = true;
        set_flag(map, lock, flag_of(map, leader), 1);
        set_flag(map, lock, group->key, 0);
    } else if (group->is_shootable) {
        fire_on_contact(map, leader, group->box, true, group->stays);
    }
}

/* Gives the condition under which the group opens. */
static const char *wire_doors(const quake_map_t *map, const entity_t *leader,
                              const door_group_t *group) {
    const bool toggles = leader->signal == SIGNAL_ADDS;
    const float delay = entity_seconds(map, leader, "delay", 0);
    if (!group->is_named && !group->is_shootable && !group->key) {
        const daabb_t box = grown(group->box, (sc_point){DOOR_REACH, DOOR_REACH, LIP});
        pending_trigger_t *near = add_trigger(map, leader, "_near", &box, NULL);
        if (!group->stays && !toggles) {
            near->desc.delay = delay;
            fire_group_targets(map, near, leader);
            return CONDITION(map, "%s.inside == 1", near->desc.name);
        }
        near->desc.once = group->stays;
        fire_entity(map, near, leader);
    }
    add_door_openers(map, leader, group);
    const char *flag = flag_of(map, leader);
    if (toggles) {
        set_flag(map, add_trigger(map, leader, "_shut", NULL, CONDITION(map, "flag.%s >= 2", flag)),
                 flag, 0);
    }
    if (group->has_targets || (!group->stays && !toggles)) {
        pending_trigger_t *relay =
            add_relay(map, leader, "_fire", delay, !group->stays && !toggles);
        relay->desc.once = group->stays;
        fire_group_targets(map, relay, leader);
    }
    return while_set(map, leader);
}

/* One that never returns cannot back off, so it crushes. */
void add_door(const quake_map_t *map, entity_t *entity) {
    if (entity->leader != entity) {
        return;
    }
    const door_group_t group = group_of(map, entity);
    const char *condition = wire_doors(map, entity, &group);
    for (const entity_t *door = entity; door; door = door->next_door) {
        const bool stays = entity_waits_for_ever(map, door);
        const float hold = stays ? SC_MAX_WAIT : entity_seconds(map, door, "wait", 3);
        const sc_point trip =
            dvec3_scale(slide_of(map, door, LIP), door->spawnflags & DOOR_STARTS_OPEN ? -1 : 1);
        add_solid(map, door,
                  &(motion_t){door_start(map, door),
                              &trip,
                              1,
                              entity_number(map, door, "speed", 100),
                              {.moves_while = condition,
                               .hold = group.stays || entity->signal == SIGNAL_ADDS ? 0 : hold,
                               .crushes = stays}});
    }
}

/* It steps back, or down, and then slides along its angle. */
void add_secret_door(const quake_map_t *map, entity_t *entity) {
    const uint32_t flags = entity->spawnflags;
    const float yaw = entity_yaw(map, entity);
    const sc_point forward = dvec3_of(vec3(sc_cos_degrees(yaw), sc_sin_degrees(yaw), 0));
    const sc_point aside =
        flags & SECRET_GOES_DOWN
            ? (sc_point){0, 0, -1}
            : dvec3_scale((sc_point){forward.y, -forward.x, 0}, flags & SECRET_GOES_LEFT ? -1 : 1);
    const sc_point step =
        dvec3_scale(aside, entity_number(map, entity, "t_width", size_along(entity, aside)));
    const double length = entity_number(map, entity, "t_length", size_along(entity, forward));
    const sc_point path[] = {step, dvec3_add(step, dvec3_scale(forward, length))};
    const bool stays = (flags & SECRET_STAYS_OPEN) || entity_waits_for_ever(map, entity);
    add_solid(map, entity,
              &(motion_t){.path = path,
                          .path_count = COUNT_OF(path),
                          .speed = 50,
                          .drive = {.rests = &SECRET_REST,
                                    .rest_count = 1,
                                    .moves_while = while_set(map, entity),
                                    .hold = stays ? 0 : entity_seconds(map, entity, "wait", 5)}});
    if (!entity->targetname || (flags & SECRET_ALWAYS_SHOT)) {
        fire_on_contact(map, entity, entity->bounds, true, stays);
    }
    relay_to_targets(map, entity, 0, stays);
}

/* ---- Buttons --------------------------------------------------------------------------------- */

/* It fires once it is fully in. */
void add_button(const quake_map_t *map, entity_t *entity) {
    const sc_point trip = slide_of(map, entity, 4);
    const double speed = fabs(entity_number(map, entity, "speed", 40));
    const float travel = (float)fmin(sqrt(dvec3_dot(trip, trip)) / speed, SC_MAX_WAIT);
    const bool stays = entity_waits_for_ever(map, entity);
    const float hold = stays ? 0 : entity_seconds(map, entity, "wait", 1);
    add_solid(map, entity,
              &(motion_t){.path = &trip,
                          .path_count = 1,
                          .speed = speed,
                          .drive = {.moves_while = while_set(map, entity), .hold = hold}});
    fire_on_contact(map, entity, entity->bounds, entity_is_shootable(map, entity), stays)
        ->desc.every = stays ? 0 : minf(2 * travel + hold, SC_MAX_WAIT);
    relay_to_targets(map, entity, travel, stays);
}

/* ---- Lifts ----------------------------------------------------------------------------------- */

/* The column over the middle of its deck, from its lowest place to its highest. */
static daabb_t lift_shaft(const entity_t *lift, double height) {
    const sc_point middle = daabb_middle(lift->bounds);
    daabb_t box = grown(lift->bounds, (sc_point){-LIFT_INSET, -LIFT_INSET, 0});
    box = (daabb_t){dvec3_min(box.low, middle), dvec3_max(box.high, middle)};
    box.low.z = lift->bounds.high.z - height;
    box.high.z = (lift->spawnflags & LIFT_LOW_TRIGGER ? box.low.z : lift->bounds.high.z) + LIP;
    return box;
}

/* It waits at the top until it is fired. From then on its flag is 1 to go down and 2 to go up. */
static void add_named_lift(const quake_map_t *map, const entity_t *lift, daabb_t shaft,
                           motion_t motion) {
    const char *flag = flag_of(map, lift);
    motion.drive.moves_while = while_set(map, lift);
    if (!add_solid(map, lift, &motion)) {
        return;
    }
    const float bottom = to_level_vector(map, *motion.path).y + MIN_TRAVEL / 2;
    pending_trigger_t *call = add_trigger(map, lift, "_call", &shaft,
                                          CONDITION(map, "flag.%s == 1 and %s.y <= %s", flag,
                                                    lift->name, sc_format_float(bottom).text));
    set_flag(map, call, flag, 2);
    pending_trigger_t *back =
        add_trigger(map, lift, "_return", NULL,
                    CONDITION(map, "flag.%s == 2 and %s.y >= 0 and %s.inside == 0", flag,
                              lift->name, call->desc.name));
    back->desc.delay = LIFT_REST;
    call->desc.every = 1;
    set_flag(map, back, flag, 1);
}

void add_lift(const quake_map_t *map, entity_t *entity) {
    const double own = entity->bounds.high.z - entity->bounds.low.z;
    const double lip = map->is_quake2 ? entity_number(map, entity, "lip", LIP) : LIP;
    const double height = fmax(entity_number(map, entity, "height", own - lip), 0);
    const sc_point up = {0, 0, height};
    const sc_point down = {0, 0, -height};
    const daabb_t shaft = lift_shaft(entity, height);
    const double speed = entity_number(map, entity, "speed", 150);
    if (entity->targetname) {
        add_named_lift(map, entity, shaft,
                       (motion_t){.path = &down, .path_count = 1, .speed = speed});
        return;
    }
    const char *call = add_trigger(map, entity, "_call", &shaft, NULL)->desc.name;
    add_solid(
        map, entity,
        &(motion_t){down,
                    &up,
                    1,
                    speed,
                    {.moves_while = CONDITION(map, "%s.inside == 1", call), .hold = LIFT_REST}});
}

/* ---- Trains ---------------------------------------------------------------------------------- */

/* It goes from corner to corner until it is back at the first, or one ends the trip. A path that
 * comes back to any other is laid out lap after lap. */
void add_train(const quake_map_t *map, entity_t *entity) {
    parser_t *parser = map->parser;
    const entity_t *first = target_of(map, entity, ENTITY_CORNER);
    if (!first) {
        parse_warn(parser, entity->source->at,
                   "this train's \"target\" names no path_corner, so it stands still");
        add_solid(map, entity, &(motion_t){0});
        return;
    }
    sc_array *path = parser_array(parser, &parser->scratch);
    sc_array *rests = parser_array(parser, parser->kept);
    const entity_t *corner = target_of(map, first, ENTITY_CORNER);
    while (corner && corner != first && path->count < SC_MAX_PATH_POINTS) {
        const sc_point offset = dvec3_sub(corner->origin, first->origin);
        PARSER_ADD(parser, path, &offset);
        PARSER_ADD(parser, rests, &(float){entity_seconds(map, corner, "wait", 0)});
        corner = entity_waits_for_ever(map, corner) ? NULL : target_of(map, corner, ENTITY_CORNER);
    }
    motion_t motion = {
        dvec3_sub(first->origin, entity->has_origin_brush ? entity->origin : entity->bounds.low),
        path->items,
        path->count,
        entity_number(map, entity, "speed", 100),
        {.loop = corner == first}};
    motion.drive.rests = rests->items;
    motion.drive.rest_count = rests->count - (rests->count > 0 && !motion.drive.loop);
    if (entity->targetname) {
        motion.drive.moves_while = while_set(map, entity);
    } else if (!motion.drive.loop) {
        motion.drive.moves_while = "tick >= 0";
    }
    motion.drive.wait = motion.drive.loop ? entity_seconds(map, first, "wait", 0) : 0;
    add_solid(map, entity, &motion);
}
