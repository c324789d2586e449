/* A map's entities on their way into a level. Places are in the map's units until they are handed
 * on.
 *
 * An entity that others can fire has a flag, which they set; it acts while that flag is set, or has
 * a trigger with no place that passes the signal on. So the game needs nothing of Quake's. */
#ifndef LEVEL_QUAKE_ENTITY_H
#define LEVEL_QUAKE_ENTITY_H

#include "level/quake/quake.h"
#include "level/quake/textures.h"

/* The player's box, in units. */
enum {
    PLAYER_RADIUS = 16,
    PLAYER_HEIGHT = 56,
    PLAYER_ORIGIN = 24 /* above the feet */
};

typedef enum entity_kind {
    ENTITY_LEFT_OUT,
    ENTITY_UNUSED, /* on purpose, so it is not listed */
    ENTITY_WALL,
    ENTITY_ILLUSION,
    ENTITY_WATER,
    ENTITY_BREAKABLE,
    ENTITY_DOOR,
    ENTITY_SECRET_DOOR,
    ENTITY_LIFT,
    ENTITY_TRAIN,
    ENTITY_BUTTON,
    ENTITY_ONCE,
    ENTITY_MULTIPLE,
    ENTITY_TELEPORT,
    ENTITY_HURT,
    ENTITY_PUSH,
    ENTITY_EXIT,
    ENTITY_RELAY,
    ENTITY_COUNTER,
    ENTITY_KEY,
    ENTITY_ITEM,
    ENTITY_START,
    ENTITY_SPARE_START,
    ENTITY_CORNER,
    ENTITY_DESTINATION,
    ENTITY_LIGHT,
    ENTITY_MONSTER,
    ENTITY_KINDS
} entity_kind_t;

/* What it does to an entity's flag to be fired. */
typedef enum signal {
    SIGNAL_IGNORED,
    SIGNAL_SETS,
    SIGNAL_ADDS
} signal_t;

typedef struct entity {
    const map_entity_t *source;
    entity_kind_t kind;
    const char *classname, *targetname; /* the last may be NULL */
    const char *name;                   /* in the level */
    uint32_t spawnflags;
    sc_point origin;
    brush_t *brushes;
    uint32_t brush_count;
    daabb_t bounds;        /* of its brushes */
    bool has_origin_brush; /* whose middle is `origin` */
    signal_t signal;
    struct entity *leader;    /* whose flag it goes by: itself, or a door that it moves with */
    struct entity *next_door; /* of those */
    const char *removal_flag; /* set by whatever has it as a killtarget; else NULL */
} entity_t;

/* These wait for the world, whose origin they are measured from. Places are the level's. */
typedef struct pending_trigger {
    sc_trigger_desc desc;
    daabb_t box;
    sc_point destination;
    double drop;     /* metres that it may fall, to rest on a floor */
    const char *key; /* the flag of the key that it gives, or NULL */
    sc_array *effects;
} pending_trigger_t;

typedef struct pending_guard {
    const char *name;
    uint32_t line;
    sc_point post;
    float yaw;
    sc_array *patrol; /* of sc_point */
    sc_array *stops;  /* one for each of those, in the kept arena */
} pending_guard_t;

/* From all of a level's maps. */
typedef struct quake_entities {
    sc_array *names, *flags, *triggers, *guards, *torches;
    uint32_t effect_count, lava_count, slime_count, swim_count;
    const char *left_out; /* the last map's classes, as a list; NULL for none */
    bool has_start;
    sc_point start;
    float start_yaw;
    double start_scale; /* of its map */
} quake_entities_t;

typedef struct quake_map {
    loader_t *loader;
    parser_t *parser;
    world_builder_t *builder;
    const quake_source_t *source;
    quake_entities_t *out;
    texture_folder_t textures;
    bool is_quake2;
    source_pos_t at; /* of the entity in hand */
    entity_t *entities, *end;
    entity_t **named; /* those with a targetname, sorted by it */
    uint32_t named_count;
} quake_map_t;

/* ---- quake.c --------------------------------------------------------------------------------- */

bool is_part_of_world(const entity_t *entity);

/* The polygons are moved by `shift`. `keys` may give them zones and colours, or be NULL. */
const mesh_import_t *shape_map_solid(const quake_map_t *map, world_solid_t *solid,
                                     const sc_array *polygons, sc_point shift,
                                     const doc_node_t *keys);

/* ---- entities.c ------------------------------------------------------------------------------ */

/* Fills in the map's entities: those of a single player's game on normal. */
void read_entities(quake_map_t *map, const map_file_t *file);
void warn_of_left_out(const quake_map_t *map);

typedef struct entity_list {
    entity_t *const *items;
    uint32_t count;
} entity_list_t;

/* Those that a key of the entity names. */
entity_list_t entities_named_by(const quake_map_t *map, const entity_t *entity, const char *key);

/* The first of a kind that its "target" names, or NULL. */
const entity_t *target_of(const quake_map_t *map, const entity_t *entity, entity_kind_t kind);

double entity_number(const quake_map_t *map, const entity_t *entity, const char *key, double usual);
float entity_seconds(const quake_map_t *map, const entity_t *entity, const char *key, double usual);
float entity_yaw(const quake_map_t *map, const entity_t *entity); /* anticlockwise from +x */
sc_point entity_direction(const quake_map_t *map, const entity_t *entity);
bool entity_is_shootable(const quake_map_t *map, const entity_t *entity);
bool entity_waits_for_ever(const quake_map_t *map, const entity_t *entity);

/* The line of the level's own file that it comes from. */
uint32_t entity_line(const quake_map_t *map, const entity_t *entity);

/* Only what a field's name can have, and short enough to take a suffix. */
const char *plain_word(parser_t *parser, const char *text);

/* One that nothing else in the level has. `number` is the first to try, or 0 to try none. */
const char *numbered_name(const quake_map_t *map, const char *stem, const char *separator,
                          uint32_t number);

/* The name and its suffix, with a number if anything else in the level has that. */
const char *unique_name(const quake_map_t *map, const char *name, const char *suffix);

/* From the map's units and axes to the level's. */
sc_point to_level_place(const quake_map_t *map, sc_point place);
sc_vec3 to_level_vector(const quake_map_t *map, sc_point vector);
daabb_t to_level_box(const quake_map_t *map, daabb_t box);

/* ---- wiring.c -------------------------------------------------------------------------------- */

#define CONDITION(map, ...) parser_printf((map)->parser, (map)->parser->kept, __VA_ARGS__)

/* A flag's name, once the level has it. */
const char *declare_flag(const quake_map_t *map, const char *name);
const char *flag_of(const quake_map_t *map, const entity_t *entity);
const char *key_flag(const quake_map_t *map, const char *classname);

/* Conditions: that the entity's flag is set; and `condition`, which may be NULL, for as long as
 * nothing has removed the entity. */
const char *while_set(const quake_map_t *map, const entity_t *entity);
const char *until_removed(const quake_map_t *map, const entity_t *entity, const char *condition);

/* Named after the entity, with a suffix; with a NULL suffix, unnamed. It has a place if `box` is
 * not NULL. */
pending_trigger_t *add_trigger(const quake_map_t *map, const entity_t *entity, const char *suffix,
                               const daabb_t *box, const char *condition);
void set_flag(const quake_map_t *map, pending_trigger_t *trigger, const char *flag, int32_t value);
void add_to_flag(const quake_map_t *map, pending_trigger_t *trigger, const char *flag,
                 int32_t step);
void fire_entity(const quake_map_t *map, pending_trigger_t *trigger, const entity_t *entity);

bool has_targets(const entity_t *entity);
void fire_targets(const quake_map_t *map, pending_trigger_t *trigger, const entity_t *entity);

/* Fires the entity's targets so long after its flag is set. One that repeats then clears it. */
pending_trigger_t *add_relay(const quake_map_t *map, const entity_t *entity, const char *suffix,
                             float delay, bool repeats);

typedef void entity_fn(const quake_map_t *map, entity_t *entity);

entity_fn add_touch_trigger, add_relay_entity, add_counter, add_teleport, add_hurt, add_push,
    add_exit, add_item, add_liquids;

/* ---- movers.c -------------------------------------------------------------------------------- */

/* Sets each door's leader, and its signal. */
void link_doors(const quake_map_t *map);

entity_fn add_wall, add_breakable, add_door, add_secret_door, add_lift, add_train, add_button;

/* ---- actors.c -------------------------------------------------------------------------------- */

void add_start(quake_map_t *map);
entity_fn add_light, add_monster;

/* Puts the start and the torches into the description. */
void place_actors(loader_t *loader, const quake_entities_t *entities);

/* The floor under a place, or the place itself if none is within `drop`. */
sc_vec3 floor_under(const sc_world *world, sc_point place, double drop);

#endif
