/* The flags and triggers through which entities fire each other, and the entities that are only
 * triggers. */
#include <string.h>

#include "base/dvec3.h"
#include "base/name_lookup.h"
#include "game/triggers.h"
#include "level/quake/entity.h"

enum {
    NO_TOUCH = 1,  /* a trigger's spawnflag */
    PUSH_ONCE = 1, /* a push's */
    ITEM_RADIUS = 16,
    ITEM_DROP = 256,
    DESTINATION_LIFT = 27, /* units from a teleport's destination to the player's origin */
    DRY_DEPTH = 1,         /* units under a liquid's top, so that a bank at that height is dry */
    PUSH_FACTOR = 10,
    MAX_EFFECTS = 65536,
    MAX_DAMAGE = 10000
};

static const float ONE_TICK = 0.02f;       /* seconds, near enough */
static const double MULTIPLE_WAIT = 0.2;   /* seconds */
static const float TELEPORT_OPEN = 0.2f;   /* seconds for which one works once it is fired */
static const float PUSH_INTERVAL = 0.1f;   /* seconds */
static const float STROKE_INTERVAL = 0.2f; /* seconds */
static const double STROKE_SPEED = 225;    /* units a second: enough to climb out onto a bank */

/* ---- Flags and effects ----------------------------------------------------------------------- */

static uint32_t flag_index(const quake_map_t *map, const char *name) {
    sc_array *flags = map->out->flags;
    for (uint32_t i = 0; i < flags->count; i++) {
        if (sc_same_name(((const sc_flag_desc *)flags->items)[i].name, name)) {
            return i;
        }
    }
    if (flags->count == SC_MAX_FLAGS) {
        parse_fail(map->parser, map->at, "there are over %d flags; use fewer", SC_MAX_FLAGS);
    }
    PARSER_ADD(map->parser, flags, &(sc_flag_desc){.name = name});
    return flags->count - 1;
}

const char *declare_flag(const quake_map_t *map, const char *name) {
    flag_index(map, name);
    return name;
}

const char *flag_of(const quake_map_t *map, const entity_t *entity) {
    return declare_flag(map, entity->leader->name);
}

const char *key_flag(const quake_map_t *map, const char *classname) {
    return declare_flag(map, sc_same_name(classname, "item_key1") ? "silver_key"
                             : sc_same_name(classname, "item_key2")
                                 ? "gold_key"
                                 : plain_word(map->parser, classname));
}

const char *while_set(const quake_map_t *map, const entity_t *entity) {
    return CONDITION(map, "flag.%s == 1", flag_of(map, entity));
}

const char *until_removed(const quake_map_t *map, const entity_t *entity, const char *condition) {
    if (!entity->removal_flag) {
        return condition;
    }
    return CONDITION(map, "%s%sflag.%s == 0", condition ? condition : "", condition ? " and " : "",
                     declare_flag(map, entity->removal_flag));
}

/* They are kept as a file would give them: in the table's order, and each once. */
static void add_effect(const quake_map_t *map, pending_trigger_t *trigger, const char *name,
                       sc_effect effect) {
    if (++map->out->effect_count > MAX_EFFECTS) {
        parse_fail(map->parser, map->at, "the entities fire each other in over %d ways; use fewer",
                   MAX_EFFECTS);
    }
    while (strcmp(SC_EFFECTS[effect.kind].name, name) != 0) {
        effect.kind++;
    }
    sc_effect *all = trigger->effects->items;
    uint32_t index = 0;
    for (; index < trigger->effects->count && all[index].kind <= effect.kind; index++) {
        if (all[index].kind == effect.kind && all[index].flag == effect.flag) {
            all[index] = effect;
            return;
        }
    }
    PARSER_ADD(map->parser, trigger->effects, &effect);
    all = trigger->effects->items;
    memmove(all + index + 1, all + index, (trigger->effects->count - 1 - index) * sizeof *all);
    all[index] = effect;
}

void set_flag(const quake_map_t *map, pending_trigger_t *trigger, const char *flag, int32_t value) {
    add_effect(map, trigger, "flags", (sc_effect){.flag = flag_index(map, flag), .value = value});
}

void add_to_flag(const quake_map_t *map, pending_trigger_t *trigger, const char *flag,
                 int32_t step) {
    add_effect(map, trigger, "add", (sc_effect){.flag = flag_index(map, flag), .value = step});
}

void fire_entity(const quake_map_t *map, pending_trigger_t *trigger, const entity_t *entity) {
    if (entity->leader->signal != SIGNAL_IGNORED) {
        (entity->leader->signal == SIGNAL_ADDS ? add_to_flag : set_flag)(map, trigger,
                                                                         flag_of(map, entity), 1);
    }
}

bool has_targets(const entity_t *entity) {
    return map_find(entity->source, "target") || map_find(entity->source, "killtarget");
}

void fire_targets(const quake_map_t *map, pending_trigger_t *trigger, const entity_t *entity) {
    const entity_list_t targets = entities_named_by(map, entity, "target");
    const entity_list_t victims = entities_named_by(map, entity, "killtarget");
    for (uint32_t i = 0; i < targets.count; i++) {
        fire_entity(map, trigger, targets.items[i]);
    }
    if (victims.count > 0) {
        set_flag(map, trigger, victims.items[0]->removal_flag, 1);
    }
}

/* ---- Triggers -------------------------------------------------------------------------------- */

pending_trigger_t *add_trigger(const quake_map_t *map, const entity_t *entity, const char *suffix,
                               const daabb_t *box, const char *condition) {
    parser_t *parser = map->parser;
    if (map->out->triggers->count == SC_MAX_TRIGGERS) {
        parse_fail(parser, entity->source->at, "there are over %d triggers; use fewer",
                   SC_MAX_TRIGGERS);
    }
    if (entity->name && entity->kind != ENTITY_MONSTER) {
        condition = until_removed(map, entity, condition);
    }
    pending_trigger_t *trigger = PARSER_NEW(parser, &parser->scratch, pending_trigger_t, 1);
    trigger->desc = (sc_trigger_desc){.line = entity_line(map, entity),
                                      .shape = box ? SC_TRIGGER_BOX : SC_TRIGGER_ANYWHERE,
                                      .condition = condition};
    if (suffix) {
        trigger->desc.name = *suffix ? unique_name(map, entity->name, suffix) : entity->name;
    }
    trigger->box = box ? to_level_box(map, *box) : trigger->box;
    trigger->effects = parser_array(parser, parser->kept);
    parser_add(parser, map->out->triggers, &trigger, sizeof(pending_trigger_t *));
    return trigger;
}

/* Solids read a flag before triggers run, so it has to last a tick. `every` lets the relay go
 * again even if its flag is set in the very tick that clears it. */
pending_trigger_t *add_relay(const quake_map_t *map, const entity_t *entity, const char *suffix,
                             float delay, bool repeats) {
    const char *flag = flag_of(map, entity);
    pending_trigger_t *relay =
        add_trigger(map, entity, suffix, NULL, CONDITION(map, "flag.%s >= 1", flag));
    relay->desc.once = !repeats;
    relay->desc.delay = clampf(delay, repeats ? ONE_TICK : 0, SC_MAX_WAIT);
    if (repeats) {
        relay->desc.every = relay->desc.delay;
        set_flag(map, relay, flag, 0);
    }
    fire_targets(map, relay, entity);
    return relay;
}

/* One that waits for `delay`, and then fires the entity's targets. */
static pending_trigger_t *add_firing_trigger(const quake_map_t *map, const entity_t *entity,
                                             const daabb_t *box, const char *condition) {
    pending_trigger_t *trigger = add_trigger(map, entity, "", box, condition);
    trigger->desc.delay = entity_seconds(map, entity, "delay", 0);
    fire_targets(map, trigger, entity);
    return trigger;
}

void add_touch_trigger(const quake_map_t *map, entity_t *entity) {
    const bool once = entity->kind == ENTITY_ONCE || entity_waits_for_ever(map, entity);
    const bool is_shootable = !map->is_quake2 && entity_is_shootable(map, entity);
    const bool is_touched = map->is_quake2 || !(entity->spawnflags & NO_TOUCH);
    if (entity->targetname) {
        add_relay(map, entity, "_fire", entity_seconds(map, entity, "delay", 0), !once);
    }
    if (!is_touched && !is_shootable) {
        return;
    }
    pending_trigger_t *trigger = entity->targetname
                                     ? add_trigger(map, entity, "", &entity->bounds, NULL)
                                     : add_firing_trigger(map, entity, &entity->bounds, NULL);
    trigger->desc.attack = is_shootable;
    trigger->desc.once = once;
    trigger->desc.every =
        once || !has_targets(entity) ? 0 : entity_seconds(map, entity, "wait", MULTIPLE_WAIT);
    if (entity->targetname) {
        fire_entity(map, trigger, entity);
    }
}

/* Quake 2's trigger_key passes a signal on only once its "item" is held. */
void add_relay_entity(const quake_map_t *map, entity_t *entity) {
    const float delay = entity_seconds(map, entity, "delay", 0);
    const char *item = map_text(entity->source, "item");
    if (!item || !sc_same_name(entity->classname, "trigger_key")) {
        add_relay(map, entity, "", delay, true);
        return;
    }
    const char *flag = flag_of(map, entity);
    const char *key = key_flag(map, item);
    pending_trigger_t *refusal = add_trigger(
        map, entity, "_shut", NULL, CONDITION(map, "flag.%s >= 1 and flag.%s == 0", flag, key));
    set_flag(map, refusal, flag, 0);
    add_relay(map, entity, "", delay, false);
}

void add_counter(const quake_map_t *map, entity_t *entity) {
    const char *condition = CONDITION(map, "flag.%s >= %.0f", flag_of(map, entity),
                                      fmax(entity_number(map, entity, "count", 2), 1));
    add_firing_trigger(map, entity, NULL, condition)->desc.once = true;
}

void add_teleport(const quake_map_t *map, entity_t *entity) {
    const entity_list_t targets = entities_named_by(map, entity, "target");
    const entity_t *destination = target_of(map, entity, ENTITY_DESTINATION);
    if (targets.count == 0) {
        parse_warn(map->parser, entity->source->at,
                   "this teleport's \"target\" names nothing, so it is left out");
        return;
    }
    sc_point foot = destination ? destination->origin : targets.items[0]->origin;
    foot.z += (destination ? DESTINATION_LIFT : 0) - PLAYER_ORIGIN;
    const char *condition = NULL;
    if (entity->targetname) {
        add_relay(map, entity, "_shut", TELEPORT_OPEN, true);
        condition = while_set(map, entity);
    }
    pending_trigger_t *trigger = add_trigger(map, entity, "", &entity->bounds, condition);
    trigger->destination = to_level_place(map, foot);
    add_effect(map, trigger, "teleport", (sc_effect){0});
    if (!entity->targetname) {
        fire_targets(map, trigger, entity);
    }
}

static void hurt_every(const quake_map_t *map, pending_trigger_t *trigger, double damage,
                       float seconds) {
    trigger->desc.every = seconds;
    add_effect(map, trigger, "hurt",
               (sc_effect){.amount = clampf((float)damage, -MAX_DAMAGE, MAX_DAMAGE)});
}

void add_hurt(const quake_map_t *map, entity_t *entity) {
    hurt_every(map, add_trigger(map, entity, "", &entity->bounds, NULL),
               entity_number(map, entity, "dmg", 5), 1);
}

static void launch_every(const quake_map_t *map, pending_trigger_t *trigger, sc_point velocity,
                         float seconds) {
    const sc_vec3 limit = vec3(SC_MAX_SPEED, SC_MAX_SPEED, SC_MAX_SPEED);
    const sc_vec3 wanted = to_level_vector(map, velocity);
    trigger->desc.every = seconds;
    add_effect(map, trigger, "launch",
               (sc_effect){.vector = vec_min(vec_max(wanted, vec_scale(limit, -1)), limit)});
}

void add_push(const quake_map_t *map, entity_t *entity) {
    pending_trigger_t *trigger = add_trigger(map, entity, "", &entity->bounds, NULL);
    const double speed = PUSH_FACTOR * entity_number(map, entity, "speed", 1000);
    trigger->desc.once = entity->spawnflags & PUSH_ONCE;
    launch_every(map, trigger, dvec3_scale(entity_direction(map, entity), speed), PUSH_INTERVAL);
}

void add_exit(const quake_map_t *map, entity_t *entity) {
    pending_trigger_t *trigger = entity->signal == SIGNAL_IGNORED
                                     ? add_firing_trigger(map, entity, &entity->bounds, NULL)
                                     : add_relay(map, entity, "", 0, false);
    add_effect(map, trigger, "goal", (sc_effect){0});
}

/* A key, or any other item that fires something as it is picked up. */
void add_item(const quake_map_t *map, entity_t *entity) {
    const daabb_t box = {
        dvec3_add(entity->origin, (sc_point){-ITEM_RADIUS, -ITEM_RADIUS, 0}),
        dvec3_add(entity->origin, (sc_point){ITEM_RADIUS, ITEM_RADIUS, PLAYER_HEIGHT})};
    pending_trigger_t *trigger = add_firing_trigger(map, entity, &box, NULL);
    trigger->desc.once = true;
    trigger->drop = ITEM_DROP * map->source->site.placement.scale;
    if (entity->kind == ENTITY_KEY) {
        trigger->key = key_flag(map, entity->classname);
        set_flag(map, trigger, trigger->key, 1);
    }
}

/* Lava and slime burn as they do someone who is in them to the waist. A held jump swims upward. */
void add_liquids(const quake_map_t *map, entity_t *entity) {
    for (const brush_t *brush = entity->brushes; brush < entity->brushes + entity->brush_count;
         brush++) {
        if (!contents_are_liquid(brush->contents)) {
            continue;
        }
        const sc_point size = dvec3_sub(brush->bounds.high, brush->bounds.low);
        daabb_t box = brush->bounds;
        box.high.z -= fmin(DRY_DEPTH, size.z / 2);
        if (brush->contents != CONTENTS_WATER) {
            const bool is_lava = brush->contents == CONTENTS_LAVA;
            pending_trigger_t *burn = add_trigger(map, entity, NULL, &box, NULL);
            burn->desc.name = is_lava ? numbered_name(map, "lava", "", ++map->out->lava_count)
                                      : numbered_name(map, "slime", "", ++map->out->slime_count);
            hurt_every(map, burn, is_lava ? 20 : 8, is_lava ? 0.2f : 1);
        }
        if (size.z > PLAYER_ORIGIN && fmin(size.x, size.y) >= PLAYER_RADIUS) {
            pending_trigger_t *stroke =
                add_trigger(map, entity, NULL, &box, "hero.holds_jump == 1");
            stroke->desc.name = numbered_name(map, "swim", "", ++map->out->swim_count);
            launch_every(map, stroke, (sc_point){0, 0, STROKE_SPEED}, STROKE_INTERVAL);
        }
    }
}
