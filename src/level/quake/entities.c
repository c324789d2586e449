/* Which of a map's entities are played, what kind each is, and how they name each other. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/dvec3.h"
#include "base/name_lookup.h"
#include "base/trig.h"
#include "level/quake/entity.h"

enum {
    NOT_ON_NORMAL = 512, /* a spawnflag */
    CRUCIFIED = 1,       /* a zombie's, which is then a decoration */
    MAX_NAME_STEM = 40,
    MAX_LAYER_DEPTH = 64,
    MAX_CLASSES_LISTED = 64,
    MAX_NAMES = SC_MAX_MOVABLE_SOLIDS + SC_MAX_TRIGGERS + SC_MAX_FLAGS,
    ANGLE_UP = -1,
    ANGLE_DOWN = -2
};

/* The first that matches decides. One with a stem gets a name, from its targetname or else from
 * that; with "", from its class. */
static const struct entity_class {
    const char *pattern;
    entity_kind_t kind;
    signal_t signal;
    const char *stem;
} CLASSES[] = {
    {"worldspawn", .kind = ENTITY_WALL},
    {"func_group", .kind = ENTITY_WALL},
    {"*_illusionary", .kind = ENTITY_ILLUSION},
    {"func_detail*", .kind = ENTITY_WALL},
    {"func_wall", ENTITY_WALL, .stem = "wall"},
    {"func_water", .kind = ENTITY_WATER},
    {"water", .kind = ENTITY_WATER},
    {"func_explosive", ENTITY_BREAKABLE, SIGNAL_SETS, "breakable"},
    {"func_breakable", ENTITY_BREAKABLE, SIGNAL_SETS, "breakable"},
    {"func_door", ENTITY_DOOR, SIGNAL_SETS, "door"},
    {"func_door_secret", ENTITY_SECRET_DOOR, SIGNAL_SETS, "secret_door"},
    {"func_plat", ENTITY_LIFT, SIGNAL_SETS, "lift"},
    {"func_train", ENTITY_TRAIN, SIGNAL_SETS, "train"},
    {"func_button", ENTITY_BUTTON, SIGNAL_SETS, "button"},
    {"trigger_once", ENTITY_ONCE, SIGNAL_SETS, "trigger"},
    {"trigger_secret", ENTITY_ONCE, SIGNAL_SETS, "secret"},
    {"trigger_multiple", ENTITY_MULTIPLE, SIGNAL_SETS, "trigger"},
    {"trigger_teleport", ENTITY_TELEPORT, SIGNAL_SETS, "teleport"},
    {"trigger_hurt", ENTITY_HURT, .stem = "hurt"},
    {"trigger_push", ENTITY_PUSH, .stem = "push"},
    {"trigger_changelevel", ENTITY_EXIT, .stem = "exit"},
    {"target_changelevel", ENTITY_EXIT, SIGNAL_SETS, "exit"},
    {"trigger_relay", ENTITY_RELAY, SIGNAL_SETS, "relay"},
    {"trigger_key", ENTITY_RELAY, SIGNAL_SETS, "lock"},
    {"trigger_counter", ENTITY_COUNTER, SIGNAL_ADDS, "counter"},
    {"item_key[12]", ENTITY_KEY, .stem = "key"},
    {"key_*", ENTITY_KEY, .stem = "key"},
    {"item_*", ENTITY_ITEM, .stem = "item"},
    {"weapon_*", ENTITY_ITEM, .stem = "item"},
    {"ammo_*", ENTITY_ITEM, .stem = "item"},
    {"info_player_start", .kind = ENTITY_START},
    {"info_player_*", .kind = ENTITY_SPARE_START},
    {"*player*spawn*", .kind = ENTITY_SPARE_START},
    {"*spawn*player*", .kind = ENTITY_SPARE_START},
    {"*player*start*", .kind = ENTITY_SPARE_START},
    {"path_corner", .kind = ENTITY_CORNER},
    {"*_teleport*_dest*", .kind = ENTITY_DESTINATION},
    {"info_null", .kind = ENTITY_UNUSED},
    {"light_directional", .kind = ENTITY_LEFT_OUT},
    {"light_environment", .kind = ENTITY_LEFT_OUT},
    {"light*", .kind = ENTITY_LIGHT},
    {"monster_*", ENTITY_MONSTER, .stem = ""},
    {"*", .kind = ENTITY_LEFT_OUT},
};

/* ---- Keys ------------------------------------------------------------------------------------ */

double entity_number(const quake_map_t *map, const entity_t *entity, const char *key,
                     double usual) {
    return map_number(map->parser, entity->source, key, usual);
}

float entity_seconds(const quake_map_t *map, const entity_t *entity, const char *key,
                     double usual) {
    return (float)fmin(fmax(entity_number(map, entity, key, usual), 0), SC_MAX_WAIT);
}

float entity_yaw(const quake_map_t *map, const entity_t *entity) {
    return (float)entity_number(map, entity, "angle",
                                map_vector(map->parser, entity->source, "angles").y);
}

sc_point entity_direction(const quake_map_t *map, const entity_t *entity) {
    const float yaw = entity_yaw(map, entity);
    if (yaw == ANGLE_UP || yaw == ANGLE_DOWN) {
        return (sc_point){0, 0, yaw == ANGLE_UP ? 1 : -1};
    }
    const float dip = (float)map_vector(map->parser, entity->source, "angles").x;
    const float level = sc_cos_degrees(dip);
    return dvec3_of(
        vec3(level * sc_cos_degrees(yaw), level * sc_sin_degrees(yaw), -sc_sin_degrees(dip)));
}

bool entity_is_shootable(const quake_map_t *map, const entity_t *entity) {
    return entity_number(map, entity, "health", 0) > 0;
}

bool entity_waits_for_ever(const quake_map_t *map, const entity_t *entity) {
    return entity_number(map, entity, "wait", 0) < 0;
}

uint32_t entity_line(const quake_map_t *map, const entity_t *entity) {
    const doc_node_t *keys = map->source->site.keys;
    return keys ? keys->at.line : entity->source->at.line;
}

sc_point to_level_place(const quake_map_t *map, sc_point place) {
    const sc_point moved = placement_apply(&map->source->site.placement, place);
    if (daabb_longest_side(daabb_union((daabb_t){moved, moved}, (daabb_t){0})) >
        SC_MAX_WORLD_DISTANCE) {
        parse_fail(map->parser, map->at,
                   "this lies past the limit of %d km from the origin; move it nearer",
                   SC_MAX_WORLD_DISTANCE / 1000);
    }
    return moved;
}

sc_vec3 to_level_vector(const quake_map_t *map, sc_point vector) {
    placement_t turn = map->source->site.placement;
    turn.at = (sc_point){0};
    const sc_point turned = placement_apply(&turn, vector);
    return vec3((float)turned.x, (float)turned.y, (float)turned.z);
}

daabb_t to_level_box(const quake_map_t *map, daabb_t box) {
    daabb_t turned = EMPTY_DAABB;
    for (int32_t i = 0; i < 8; i++) {
        const sc_point corner = to_level_place(map, (sc_point){i & 1 ? box.high.x : box.low.x,
                                                               i & 2 ? box.high.y : box.low.y,
                                                               i & 4 ? box.high.z : box.low.z});
        turned = daabb_union(turned, (daabb_t){corner, corner});
    }
    return turned;
}

/* ---- Names ----------------------------------------------------------------------------------- */

static bool take_name(const quake_map_t *map, const char *name) {
    sc_array *names = map->out->names;
    if (names->count > MAX_NAMES) {
        parse_fail(map->parser, map->at,
                   "there are over %d triggers, flags and moving solids; use fewer", MAX_NAMES);
    }
    const bool is_free = sc_check_guard_name(name, NULL) == SC_OK &&
                         sc_find_name(name, names->items, names->count) < 0;
    if (is_free) {
        PARSER_ADD(map->parser, names, &name);
    }
    return is_free;
}

const char *plain_word(parser_t *parser, const char *text) {
    char *word = parser_printf(parser, parser->kept, "%.*s", MAX_NAME_STEM, text);
    for (char *letter = word; *letter; letter++) {
        const bool is_plain = sc_is_field_word((char[]){*letter, '\0'}) && !(*letter & 0x80);
        *letter = (char)(is_plain ? *letter : '_');
    }
    return word;
}

const char *numbered_name(const quake_map_t *map, const char *stem, const char *separator,
                          uint32_t number) {
    parser_t *parser = map->parser;
    if (number == 0 && take_name(map, stem)) {
        return stem;
    }
    for (number = number > 0 ? number : 2;; number++) {
        const char *name = parser_printf(parser, parser->kept, "%s%s%u", stem, separator, number);
        if (take_name(map, name)) {
            return name;
        }
    }
}

const char *unique_name(const quake_map_t *map, const char *name, const char *suffix) {
    parser_t *parser = map->parser;
    return numbered_name(
        map, parser_printf(parser, parser->kept, "%s%s", plain_word(parser, name), suffix), "_", 0);
}

static int compare_targetnames(const void *first, const void *second) {
    const entity_t *a = *(entity_t *const *)first;
    const entity_t *b = *(entity_t *const *)second;
    const int order = strcmp(a->targetname, b->targetname);
    return order != 0 ? order : (a > b) - (a < b);
}

static void index_targetnames(quake_map_t *map) {
    map->named = PARSER_NEW(map->parser, &map->parser->scratch, entity_t *,
                            (size_t)(map->end - map->entities));
    for (entity_t *entity = map->entities; entity < map->end; entity++) {
        if (entity->targetname) {
            map->named[map->named_count++] = entity;
        }
    }
    qsort(map->named, map->named_count, sizeof(entity_t *), compare_targetnames);
}

/* How many sort before the name, or with `inclusive`, up to its last. */
static uint32_t count_before(const quake_map_t *map, const char *name, bool inclusive) {
    uint32_t low = 0;
    for (uint32_t high = map->named_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (strcmp(map->named[middle]->targetname, name) < inclusive) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

entity_list_t entities_named_by(const quake_map_t *map, const entity_t *entity, const char *key) {
    const char *name = map_text(entity->source, key);
    const uint32_t first = name ? count_before(map, name, false) : 0;
    return (entity_list_t){map->named + first, name ? count_before(map, name, true) - first : 0};
}

const entity_t *target_of(const quake_map_t *map, const entity_t *entity, entity_kind_t kind) {
    const entity_list_t targets = entities_named_by(map, entity, "target");
    for (uint32_t i = 0; i < targets.count; i++) {
        if (targets.items[i]->kind == kind) {
            return targets.items[i];
        }
    }
    return NULL;
}

static const struct entity_class *class_of(const char *classname) {
    const struct entity_class *row = CLASSES;
    while (fnmatch(row->pattern, classname, FNM_CASEFOLD) != 0) {
        row++;
    }
    return row;
}

static bool needs_name(const entity_t *entity) {
    return entity->kind > ENTITY_UNUSED && (entity->kind != ENTITY_WALL || entity->removal_flag);
}

/* Each is numbered among the earlier ones like it, so that the first name tried is free. */
static void name_entities(quake_map_t *map) {
    sc_array *stems = parser_array(map->parser, &map->parser->scratch);
    for (entity_t *entity = map->entities; entity < map->end; entity++) {
        const char *stem = class_of(entity->classname)->stem;
        if (!stem || !needs_name(entity)) {
            continue;
        }
        map->at = entity->source->at;
        stem = plain_word(map->parser, entity->targetname ? entity->targetname
                                       : *stem            ? stem
                                                          : strchr(entity->classname, '_') + 1);
        uint32_t earlier = 0;
        for (uint32_t i = 0; i < stems->count; i++) {
            earlier += sc_same_name(((const char **)stems->items)[i], stem);
        }
        PARSER_ADD(map->parser, stems, &stem);
        entity->name = entity->targetname ? numbered_name(map, stem, "_", earlier + (earlier > 0))
                                          : numbered_name(map, stem, "", earlier + 1);
    }
}

static void name_removal_flags(quake_map_t *map) {
    for (const entity_t *entity = map->entities; entity < map->end; entity++) {
        const entity_list_t victims = entities_named_by(map, entity, "killtarget");
        if (victims.count == 0 || victims.items[0]->removal_flag) {
            continue;
        }
        map->at = entity->source->at;
        const char *flag = unique_name(map, victims.items[0]->targetname, "_gone");
        for (uint32_t i = 0; i < victims.count; i++) {
            victims.items[i]->removal_flag = flag;
        }
    }
}

/* ---- Which are played ------------------------------------------------------------------------ */

/* TrenchBroom's layers and groups are entities, which what is in them names by number. */
static const map_entity_t *container_of(const map_entity_t *entity, const sc_array *containers) {
    const char *group = map_text(entity, "_tb_group");
    const char *id = group ? group : map_text(entity, "_tb_layer");
    const map_entity_t *const *all = containers->items;
    for (uint32_t i = 0; id && i < containers->count; i++) {
        if (strcmp(map_text(all[i], "_tb_id"), id) == 0) {
            return all[i];
        }
    }
    return NULL;
}

static bool omits_from_export(const map_entity_t *layer) {
    const char *value = map_text(layer, "_tb_layer_omit_from_export");
    return value && strcmp(value, "1") == 0;
}

static bool is_in_omitted_layer(const map_entity_t *entity, const sc_array *containers) {
    for (int32_t depth = 0; depth < MAX_LAYER_DEPTH; depth++) {
        if (omits_from_export(entity)) {
            return true;
        }
        entity = container_of(entity, containers);
        if (!entity) {
            break;
        }
    }
    return false;
}

/* Empty unless some layer is omitted. */
static const sc_array *list_containers(parser_t *parser, const map_file_t *file) {
    sc_array *containers = parser_array(parser, &parser->scratch);
    bool omits = false;
    for (const map_entity_t *entity = file->entities; entity < file->entities + file->entity_count;
         entity++) {
        if (map_find(entity, "_tb_id")) {
            parser_add(parser, containers, &entity, sizeof(map_entity_t *));
            omits |= omits_from_export(entity);
        }
    }
    containers->count = omits ? containers->count : 0;
    return containers;
}

static bool is_a_volume(const entity_t *entity) {
    return sc_after_prefix(entity->classname, "trigger_") ||
           sc_same_name(entity->classname, "func_areaportal");
}

static contents_t contents_in(const entity_t *entity, const map_brush_t *brush) {
    const contents_t own = contents_of(brush, sc_same_name(entity->classname, "worldspawn") ||
                                                  sc_same_name(entity->classname, "func_group"));
    if (own == CONTENTS_ORIGIN || !(contents_collide(own) || is_a_volume(entity))) {
        return own;
    }
    return is_a_volume(entity)               ? CONTENTS_NOTHING
           : entity->kind == ENTITY_ILLUSION ? CONTENTS_MIST
           : entity->kind == ENTITY_WATER    ? CONTENTS_WATER
                                             : own;
}

static void make_brushes(parser_t *parser, entity_t *entity) {
    const map_entity_t *source = entity->source;
    entity->brushes = PARSER_NEW(parser, &parser->scratch, brush_t, source->brush_count);
    entity->bounds = EMPTY_DAABB;
    for (uint32_t i = 0; i < source->brush_count; i++) {
        const brush_t brush =
            brush_make(parser, &source->brushes[i], contents_in(entity, &source->brushes[i]));
        if (brush.polygon_count > 0 && brush.contents == CONTENTS_ORIGIN) {
            entity->origin = daabb_middle(brush.bounds);
            entity->has_origin_brush = true;
        } else if (brush.polygon_count > 0) {
            entity->brushes[entity->brush_count++] = brush;
            entity->bounds = daabb_union(entity->bounds, brush.bounds);
        }
    }
}

static entity_kind_t kind_to_play(const quake_map_t *map, const entity_t *entity) {
    const entity_kind_t kind = entity->kind;
    const bool needs_brush = (kind >= ENTITY_BREAKABLE && kind <= ENTITY_PUSH) ||
                             (kind == ENTITY_EXIT && entity->signal == SIGNAL_IGNORED);
    if (needs_brush && entity->brush_count == 0) {
        parse_warn(map->parser, entity->source->at, "this %.40s has no brush, and is left out",
                   entity->classname);
        return ENTITY_UNUSED;
    }
    if (kind == ENTITY_ITEM && !has_targets(entity)) {
        return ENTITY_LEFT_OUT;
    }
    const bool is_crucified = !map->is_quake2 && (entity->spawnflags & CRUCIFIED) &&
                              sc_same_name(entity->classname, "monster_zombie");
    return is_crucified ? ENTITY_UNUSED : kind;
}

void read_entities(quake_map_t *map, const map_file_t *file) {
    parser_t *parser = map->parser;
    const sc_array *containers = list_containers(parser, file);
    map->entities = map->end = PARSER_NEW(parser, &parser->scratch, entity_t, file->entity_count);
    for (uint32_t i = 0; i < file->entity_count; i++) {
        const map_entity_t *source = &file->entities[i];
        const uint32_t spawnflags = (uint32_t)(int32_t)map_number(parser, source, "spawnflags", 0);
        if ((spawnflags & NOT_ON_NORMAL) || is_in_omitted_layer(source, containers)) {
            continue;
        }
        entity_t *entity = map->end++;
        const char *classname = map_text(source, "classname");
        const struct entity_class *row = class_of(classname);
        *entity = (entity_t){.source = source,
                             .kind = row->kind,
                             .classname = classname,
                             .targetname = map_text(source, "targetname"),
                             .spawnflags = spawnflags,
                             .origin = map_vector(parser, source, "origin"),
                             .signal = row->signal,
                             .leader = entity};
        make_brushes(parser, entity);
        entity->kind = kind_to_play(map, entity);
        entity->signal = entity->kind == row->kind ? row->signal : SIGNAL_IGNORED;
    }
    index_targetnames(map);
    name_removal_flags(map);
    name_entities(map);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void warn_of_left_out(const quake_map_t *map) {
    parser_t *parser = map->parser;
    const char *classes[MAX_CLASSES_LISTED];
    size_t count = 0;
    bool has_more = false;
    for (const entity_t *entity = map->entities; entity < map->end; entity++) {
        if (entity->kind != ENTITY_LEFT_OUT ||
            sc_find_name(entity->classname, classes, count) >= 0) {
            continue;
        }
        if (count == MAX_CLASSES_LISTED) {
            has_more = true;
            break;
        }
        classes[count++] = entity->classname;
    }
    if (count == 0) {
        return;
    }
    qsort(classes, count, sizeof *classes, compare_names);
    const char *list = "";
    for (size_t i = 0; i < count; i++) {
        list = parser_printf(parser, &parser->scratch, "%s%s%s", list, i > 0 ? ", " : "",
                             plain_word(parser, classes[i]));
    }
    map->out->left_out =
        parser_printf(parser, &parser->scratch, "%s%s", list, has_more ? ", ..." : "");
    parse_warn(parser, WHOLE_FILE, "these classes are left out: %s", map->out->left_out);
}
