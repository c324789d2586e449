/* What sconce.mts needs beyond sconce.h: the layout of each struct, as this compiler made it, and a
 * writer that calls JavaScript. */
#include "game/anim.h"
#include "game/events.h"
#include "game/guard/guard.h"
#include "game/vitals.h"

#ifdef __wasm__
#define IMPORTED __attribute__((import_module("sconce"), import_name("write_recording")))
#else
#define IMPORTED /* for the linter */
#endif

/* A member of a struct. In WebAssembly each of these is one word. */
typedef struct binding {
    const char *owner;
    size_t owner_size;
    const char *name;
    size_t offset;
    const char *type;
    size_t length;            /* of an array that is in the struct */
    const char *count;        /* the member that says how many there are */
    const char *const *names; /* of an enum's values */
} binding_t;

/* clang-format off */
#define TYPE_OF(value) _Generic((value),                                                           \
    bool: "bool", int32_t: "int32", uint32_t: "uint32", uint64_t: "uint64", float: "float",        \
    double: "double", const char *: "text", sc_vec3: "sc_vec3", sc_point: "sc_point",              \
    sc_figure: "sc_figure", sc_stance: "sc_stance", sc_shot: "sc_shot", sc_value: "sc_value",      \
    sc_game_hit: "sc_game_hit")

#define OF(owner, name) (((const owner *)NULL)->name)
#define PLACED(owner, name) #owner, sizeof(owner), #name, offsetof(owner, name)
#define ONE(owner, name) {PLACED(owner, name), .type = TYPE_OF(OF(owner, name))}
#define ENUM(owner, name, list) {PLACED(owner, name), "uint32", .names = (list)}
#define ARRAY(owner, name, used)                                                                   \
    {PLACED(owner, name), TYPE_OF(*OF(owner, name)), COUNT_OF(OF(owner, name)), .count = (used)}
#define POINTER(owner, name, used) {PLACED(owner, name), TYPE_OF(*OF(owner, name)), .count = (used)}

static const char *const CONTACT_NAMES[] = {"ground", "steep", "wall", "ceiling"};

static const binding_t BINDINGS[] = {
    ONE(sc_vec3, x), ONE(sc_vec3, y), ONE(sc_vec3, z),
    ONE(sc_point, x), ONE(sc_point, y), ONE(sc_point, z),
    {PLACED(sc_error, message), .type = "chars"},
    ONE(sc_value, name), ONE(sc_value, value),

    ONE(sc_command, move_x), ONE(sc_command, move_z), ONE(sc_command, yaw), ONE(sc_command, pitch),
    ONE(sc_command, jump), ONE(sc_command, attack), ONE(sc_command, light), ONE(sc_command, use),
    ONE(sc_command, steer_yaw), ONE(sc_command, crouch), ONE(sc_command, dash),
    ONE(sc_command, throw_stone),

    POINTER(sc_solid, vertices, ""), POINTER(sc_solid, indices, ""), ONE(sc_solid, vertex_count),
    ONE(sc_solid, triangle_count), ONE(sc_solid, at), ONE(sc_solid, surface),
    ONE(sc_solid, movable), ONE(sc_solid, tag),

    ONE(sc_guard_def, post), ONE(sc_guard_def, yaw), ONE(sc_guard_def, patrol_count),
    ONE(sc_guard_def, value_count), POINTER(sc_guard_def, patrol, "patrol_count"),
    POINTER(sc_guard_def, values, "value_count"),

    ONE(sc_game_options, heroes), ONE(sc_game_options, spawned_guards),
    ONE(sc_game_options, added_solids), ONE(sc_game_options, gameplay_only),

    ONE(sc_probe, at), ONE(sc_probe, radius), ONE(sc_probe, length), ONE(sc_probe, actors),
    ONE(sc_probe, but),

    ENUM(sc_event, kind, SC_EVENT_NAMES), ONE(sc_event, actor), ONE(sc_event, value),
    ONE(sc_event, at), ONE(sc_event, sound), ONE(sc_event, other),

    ONE(sc_reason, code), ONE(sc_reason, actor), ONE(sc_reason, solid), ONE(sc_reason, value),
    ONE(sc_reason, limit), ARRAY(sc_reason, more, NULL), ONE(sc_reason, at), ONE(sc_reason, other),

    ONE(sc_figure, foot), ONE(sc_figure, velocity), ONE(sc_figure, yaw), ONE(sc_figure, noise),
    ONE(sc_figure, body_offset), ENUM(sc_figure, zone, SC_ZONE_NAMES), ONE(sc_figure, grounded),
    ONE(sc_figure, lit), ONE(sc_figure, placed), ONE(sc_figure, height),

    ARRAY(sc_stance, channels, NULL), ENUM(sc_stance, state, SC_MOTION_NAMES),
    ENUM(sc_stance, from, SC_MOTION_NAMES), ONE(sc_stance, weight), ONE(sc_stance, phase),

    ONE(sc_shot, lens), ONE(sc_shot, target), ONE(sc_shot, up), ONE(sc_shot, fov),
    ONE(sc_shot, yaw), ONE(sc_shot, pitch), ONE(sc_shot, arm), ONE(sc_shot, opacity),

    ONE(sc_game_hit, point), ONE(sc_game_hit, normal), ONE(sc_game_hit, distance),
    ONE(sc_game_hit, solid), ONE(sc_game_hit, actor), ONE(sc_game_hit, tag),
    ONE(sc_game_hit, surface), ENUM(sc_game_hit, kind, CONTACT_NAMES),

    ONE(sc_actor_report, figure), ONE(sc_actor_report, stance), ONE(sc_actor_report, shot),
    ONE(sc_actor_report, ground), ONE(sc_actor_report, contact_count),
    ARRAY(sc_actor_report, contacts, "contact_count"), ONE(sc_actor_report, radius),
    ONE(sc_actor_report, health), ONE(sc_actor_report, battery),
    ENUM(sc_actor_report, mode, SC_GUARD_MODE_NAMES), ONE(sc_actor_report, sees),

    ONE(sc_solid_report, offset), ONE(sc_solid_report, yaw), ONE(sc_solid_report, pivot),
    ONE(sc_solid_report, tag), ONE(sc_solid_report, on),

    {NULL},
};
/* clang-format on */

IMPORTED bool write_recording(void *game, const char *bytes, size_t size);

SC_API const binding_t *sc_wasm_bindings(void);
SC_API sc_result sc_wasm_record(sc_game *game, sc_error *error);

const binding_t *sc_wasm_bindings(void) {
    return BINDINGS;
}

sc_result sc_wasm_record(sc_game *game, sc_error *error) {
    return sc_game_record(game, write_recording, game, error);
}
