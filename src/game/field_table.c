/* The fields. Each row feeds traces, conditions, plots and comparisons. */
#include "game/field_table.h"

#include <string.h>

#include "game/shadow.h"

static const char *const CONTACT_NAMES[SC_CONTACT_CLASSES] = {"ground", "steep", "wall", "ceiling"};

static double hash_of(const sc_game_state *game, int32_t index) {
    (void)index;
    return (double)(sc_game_state_hash(game) >> 11);
}

static double events_of(const sc_game_state *game, int32_t index) {
    (void)index;
    return (double)game->log.kinds;
}

static double speed_of(const sc_game_state *game, int32_t hero) {
    return (double)vec_xz_length(game->heroes[hero].velocity);
}

static double sp_of(const sc_game_state *game, int32_t hero) {
    return (double)sc_stat_speed(&game->params.vitals, game->heroes[hero].zone);
}

static double ground_of(const sc_game_state *game, int32_t hero) {
    const sc_mover *mover = &game->heroes[hero].mover;
    const sc_query_world query_world = sc_game_state_query_world(game);
    return mover->grounded ? sc_query_solid(&query_world, mover->ground_triangle) : SC_NO_SOLID;
}

static double holds_jump(const sc_game_state *game, int32_t hero) {
    return (game->heroes[hero].held & SC_BUTTON(jump)) != 0;
}

static double is_stunned(const sc_game_state *game, int32_t guard) {
    return game->guards[guard].stun_ticks > 0;
}

static double is_in_shadow(const sc_game_state *game, int32_t hero) {
    return sc_game_state_in_shadow(game, (uint32_t)hero);
}

/* The aim is gameplay, so it is there even where no camera is stepped. */
static double aim_yaw_of(const sc_game_state *game, int32_t hero) {
    return (double)game->heroes[hero].aim.yaw;
}

static double aim_pitch_of(const sc_game_state *game, int32_t hero) {
    return (double)game->heroes[hero].aim.pitch;
}

static double flag_of(const sc_game_state *game, int32_t flag) {
    return game->flags[flag];
}

static double is_entered(const sc_game_state *game, int32_t trigger) {
    return game->triggers[game->level->first_named_trigger + (uint32_t)trigger].inside != 0;
}

static sc_vec3 offset_of(const sc_game_state *game, int32_t body) {
    return vec_sub(game->bodies[body].position, game->body_states[body].home);
}

static double offset_x(const sc_game_state *game, int32_t body) {
    return (double)offset_of(game, body).x;
}

static double offset_y(const sc_game_state *game, int32_t body) {
    return (double)offset_of(game, body).y;
}

static double offset_z(const sc_game_state *game, int32_t body) {
    return (double)offset_of(game, body).z;
}

// clang-format off
#define STORED(name, kind, unit, storage, member) \
    {{name, kind, unit, NULL, 0}, storage, offsetof(OWNER, member), NULL}
#define NAMED(name, kind, names, member) \
    {{name, kind, "", names, COUNT_OF(names)}, SC_STORED_WHOLE, offsetof(OWNER, member), NULL}
#define COMPUTED(name, kind, unit, function) {{name, kind, unit, NULL, 0}, .compute = (function)}
#define NUMBER(name, unit, member) STORED(name, SC_FIELD_NUMBER, unit, SC_STORED_FLOAT, member)
#define GAUGE(name, member) STORED(name, SC_FIELD_NUMBER, "", SC_STORED_DOUBLE, member)
#define FLAG(name, member) STORED(name, SC_FIELD_FLAG, "", SC_STORED_BOOL, member)
#define PLACE(name, axis, member) STORED(name, SC_FIELD_NUMBER, "m", SC_STORED_##axis, member)
#define CHANNEL(name, unit, channel) NUMBER(name, unit, pose.channels[channel])

#define OWNER sc_state_header
static const sc_field_row GAME_ROWS[] = {
    STORED("tick", SC_FIELD_COUNT, "", SC_STORED_WHOLE, tick),
    COMPUTED("hash", SC_FIELD_HASH, "", hash_of),
    {{"event", SC_FIELD_SET, "", SC_EVENT_NAMES, SC_EVENT_KINDS}, .compute = events_of},
};
#undef OWNER

#define OWNER sc_hero
static const sc_field_row HERO_ROWS[] = {
    PLACE("x", X, mover.foot.x),
    PLACE("y", Y, mover.foot.y),
    PLACE("z", Z, mover.foot.z),
    NUMBER("vx", "m/s", velocity.x),
    NUMBER("vy", "m/s", velocity.y),
    NUMBER("vz", "m/s", velocity.z),
    COMPUTED("speed", SC_FIELD_NUMBER, "m/s", speed_of),
    NUMBER("yaw", "deg", mover.yaw),
    FLAG("grounded", mover.grounded),
    NAMED("contact", SC_FIELD_SET, CONTACT_NAMES, mover.touching),
    NUMBER("slope", "deg", mover.slope),
    NAMED("mode", SC_FIELD_NAME, SC_HERO_MODE_NAMES, mode),
    NAMED("zone", SC_FIELD_NAME, SC_ZONE_NAMES, zone),
    COMPUTED("sp", SC_FIELD_NUMBER, "m/s", sp_of),
    GAUGE("hp", vitals.health),
    GAUGE("battery", vitals.battery),
    FLAG("light", lit),
    NUMBER("height", "m", mover.height),
    COMPUTED("in_shadow", SC_FIELD_FLAG, "", is_in_shadow),
    COMPUTED("ground", SC_FIELD_SOLID, "", ground_of),
    FLAG("crouched", mover.crouched),
    FLAG("present", slot.present),
    COMPUTED("holds_jump", SC_FIELD_FLAG, "", holds_jump),
};
#undef OWNER

#define OWNER sc_camera
static const sc_field_row CAMERA_ROWS[] = {
    PLACE("x", X, position.x),
    PLACE("y", Y, position.y),
    PLACE("z", Z, position.z),
    COMPUTED("yaw", SC_FIELD_NUMBER, "deg", aim_yaw_of),
    COMPUTED("pitch", SC_FIELD_NUMBER, "deg", aim_pitch_of),
    NUMBER("arm", "m", arm),
    NUMBER("free", "m", free),
};
#undef OWNER

#define OWNER sc_anim
static const sc_field_row ANIM_ROWS[] = {
    NAMED("state", SC_FIELD_NAME, SC_MOTION_NAMES, state),
    NAMED("from", SC_FIELD_NAME, SC_MOTION_NAMES, from),
    NUMBER("weight", "", weight),
    NUMBER("phase", "", phase),
    CHANNEL("hip_l", "rad", SC_HIP_L),
    CHANNEL("hip_r", "rad", SC_HIP_R),
    CHANNEL("knee_l", "rad", SC_KNEE_L),
    CHANNEL("knee_r", "rad", SC_KNEE_R),
    CHANNEL("shoulder_l", "rad", SC_SHOULDER_L),
    CHANNEL("shoulder_r", "rad", SC_SHOULDER_R),
    CHANNEL("elbow_l", "rad", SC_ELBOW_L),
    CHANNEL("elbow_r", "rad", SC_ELBOW_R),
    CHANNEL("lean", "rad", SC_LEAN),
    CHANNEL("bob", "", SC_BOB),
    CHANNEL("squash", "", SC_SQUASH),
};
#undef OWNER

#define OWNER sc_guard
static const sc_field_row GUARD_ROWS[] = {
    PLACE("x", X, mover.foot.x),
    PLACE("y", Y, mover.foot.y),
    PLACE("z", Z, mover.foot.z),
    NUMBER("yaw", "deg", mover.yaw),
    NAMED("state", SC_FIELD_NAME, SC_GUARD_MODE_NAMES, mode),
    FLAG("sees", perception.sees),
    NUMBER("distance", "m", perception.distance),
    NUMBER("angle", "deg", perception.angle),
    NUMBER("seen_time", "s", perception.seen_time),
    FLAG("present", slot.present),
    COMPUTED("stunned", SC_FIELD_FLAG, "", is_stunned),
};
#undef OWNER

/* A flag's own name takes the place of this row's. */
static const sc_field_row FLAG_ROWS[] = {COMPUTED("", SC_FIELD_COUNT, "", flag_of)};

#define OWNER sc_trigger_state
static const sc_field_row TRIGGER_ROWS[] = {
    COMPUTED("inside", SC_FIELD_FLAG, "", is_entered),
    STORED("fired", SC_FIELD_COUNT, "", SC_STORED_WHOLE, fired),
};
#undef OWNER

#define OWNER sc_body
static const sc_field_row SOLID_ROWS[] = {
    COMPUTED("x", SC_FIELD_NUMBER, "m", offset_x),
    COMPUTED("y", SC_FIELD_NUMBER, "m", offset_y),
    COMPUTED("z", SC_FIELD_NUMBER, "m", offset_z),
    NUMBER("yaw", "deg", yaw),
    STORED("present", SC_FIELD_FLAG, "", SC_STORED_WHOLE, on),
};
#undef OWNER

#define TABLE(rows) {rows, COUNT_OF(rows)}
const sc_field_table SC_FIELD_TABLES[SC_FIELD_GROUPS] = {
    TABLE(GAME_ROWS),  TABLE(HERO_ROWS), TABLE(CAMERA_ROWS),  TABLE(ANIM_ROWS),
    TABLE(GUARD_ROWS), TABLE(FLAG_ROWS), TABLE(TRIGGER_ROWS), TABLE(SOLID_ROWS),
};
// clang-format on

const void *sc_field_owner_of(sc_field field, const sc_game_state *game) {
    const uint32_t index = (uint32_t)field.index;
    const int32_t actor = field.group == SC_GROUP_GUARD ? field.index : sc_hero_actor(index);
    const bool is_of_actor = field.group >= SC_GROUP_HERO && field.group <= SC_GROUP_GUARD;
    if (is_of_actor && sc_game_state_mover(game, actor) == NULL) {
        return NULL;
    }
    switch (field.group) {
    case SC_GROUP_HERO:
        return &game->heroes[index];
    case SC_GROUP_CAMERA:
        return &game->cameras[index];
    case SC_GROUP_ANIM:
        return &game->hero_anims[index];
    case SC_GROUP_GUARD:
        return &game->guards[index];
    case SC_GROUP_TRIGGER:
        return &game->triggers[game->level->first_named_trigger + index];
    case SC_GROUP_SOLID:
        return &game->bodies[index];
    default:
        return game->header;
    }
}

static sc_hero_mode mode_of_figure(const sc_figure *figure) {
    switch (figure->action) {
    case SC_MOTION_DEAD:
        return SC_MODE_DEAD;
    case SC_MOTION_DASH:
        return SC_MODE_DASH;
    case SC_MOTION_CLIMB:
        return SC_MODE_CLIMB;
    default:
        return figure->grounded ? SC_MODE_GROUND : SC_MODE_AIR;
    }
}

double sc_field_of_figure(const char *name, const sc_game_state *game) {
    const sc_figure *figure = game->figure;
    const sc_vitals_params *vitals = &game->params.vitals;
    const struct {
        const char *name;
        double value;
    } known[] = {
        {"x", figure->foot.x},
        {"y", figure->foot.y},
        {"z", figure->foot.z},
        {"vx", (double)figure->velocity.x},
        {"vy", (double)figure->velocity.y},
        {"vz", (double)figure->velocity.z},
        {"speed", (double)vec_xz_length(figure->velocity)},
        {"yaw", (double)figure->yaw},
        {"grounded", figure->grounded},
        {"contact", figure->touching},
        {"mode", mode_of_figure(figure)},
        {"zone", figure->zone},
        {"sp", (double)sc_stat_speed(vitals, figure->zone)},
        {"hp", (double)vitals->health_max},
        {"battery", (double)vitals->battery_max},
        {"light", figure->lit},
        {"in_shadow", !figure->lit},
        {"ground", SC_NO_SOLID},
        {"height", (double)figure->height},
        {"crouched", figure->action == SC_MOTION_CROUCH},
        {"present", figure->action != SC_MOTION_DEAD},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(known[i].name, name) == 0) {
            return known[i].value;
        }
    }
    return 0;
}
