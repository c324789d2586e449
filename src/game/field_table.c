/* The fields. Each row feeds traces, conditions, plots and comparisons. */
#include "game/field_table.h"

static const char *const CONTACT_NAMES[SC_CONTACT_CLASSES] = {"ground", "steep", "wall", "ceiling"};

static double hash_of(const sc_game_state *game) {
    return (double)(sc_game_state_hash(game) >> 11);
}

static double events_of(const sc_game_state *game) {
    return game->log.kinds;
}

static double speed_of(const sc_game_state *game) {
    return (double)vec_xz_length(game->state->hero.velocity);
}

static double sp_of(const sc_game_state *game) {
    return (double)sc_stat_speed(&game->params.vitals, game->state->hero.zone);
}

// clang-format off
#define STORED(name, kind, unit, storage, member) \
    {{name, kind, unit, NULL, 0}, storage, offsetof(OWNER, member), NULL}
#define NAMED(name, kind, names, member) \
    {{name, kind, "", names, COUNT_OF(names)}, SC_STORED_WHOLE, offsetof(OWNER, member), NULL}
#define NUMBER(name, unit, member) STORED(name, SC_FIELD_NUMBER, unit, SC_STORED_FLOAT, member)
#define GAUGE(name, member) STORED(name, SC_FIELD_NUMBER, "", SC_STORED_DOUBLE, member)
#define FLAG(name, member) STORED(name, SC_FIELD_FLAG, "", SC_STORED_BOOL, member)
#define PLACE(name, axis, member) STORED(name, SC_FIELD_NUMBER, "m", SC_STORED_##axis, member)
#define CHANNEL(name, unit, channel) NUMBER(name, unit, anim.pose.channels[channel])

#define OWNER sc_state
const sc_field_row SC_SHARED_FIELD_ROWS[] = {
    STORED("tick", SC_FIELD_COUNT, "", SC_STORED_WHOLE, tick),
    {{"hash", SC_FIELD_HASH, "", NULL, 0}, .compute = hash_of},
    {{"event", SC_FIELD_SET, "", SC_EVENT_NAMES, SC_EVENT_KINDS}, .compute = events_of},

    PLACE("hero.x", X, hero.mover.foot.x),
    PLACE("hero.y", Y, hero.mover.foot.y),
    PLACE("hero.z", Z, hero.mover.foot.z),
    NUMBER("hero.vx", "m/s", hero.velocity.x),
    NUMBER("hero.vy", "m/s", hero.velocity.y),
    NUMBER("hero.vz", "m/s", hero.velocity.z),
    {{"hero.speed", SC_FIELD_NUMBER, "m/s", NULL, 0}, .compute = speed_of},
    NUMBER("hero.yaw", "deg", hero.mover.yaw),
    FLAG("hero.grounded", hero.mover.grounded),
    NAMED("hero.contact", SC_FIELD_SET, CONTACT_NAMES, hero.mover.touching),
    NUMBER("hero.slope", "deg", hero.mover.slope),
    NAMED("hero.mode", SC_FIELD_NAME, SC_HERO_MODE_NAMES, hero.mode),
    NAMED("hero.zone", SC_FIELD_NAME, SC_ZONE_NAMES, hero.zone),
    {{"hero.sp", SC_FIELD_NUMBER, "m/s", NULL, 0}, .compute = sp_of},
    GAUGE("hero.hp", vitals.health),
    GAUGE("hero.battery", vitals.battery),
    FLAG("hero.light", hero.lit),

    PLACE("camera.x", X, camera.position.x),
    PLACE("camera.y", Y, camera.position.y),
    PLACE("camera.z", Z, camera.position.z),
    NUMBER("camera.yaw", "deg", camera.yaw),
    NUMBER("camera.pitch", "deg", camera.pitch),
    NUMBER("camera.arm", "m", camera.arm),
    NUMBER("camera.free", "m", camera.free),

    NAMED("anim.state", SC_FIELD_NAME, SC_MOTION_NAMES, anim.state),
    NAMED("anim.from", SC_FIELD_NAME, SC_MOTION_NAMES, anim.from),
    NUMBER("anim.weight", "", anim.weight),
    NUMBER("anim.phase", "", anim.phase),
    CHANNEL("anim.hip_l", "rad", SC_HIP_L),
    CHANNEL("anim.hip_r", "rad", SC_HIP_R),
    CHANNEL("anim.knee_l", "rad", SC_KNEE_L),
    CHANNEL("anim.knee_r", "rad", SC_KNEE_R),
    CHANNEL("anim.shoulder_l", "rad", SC_SHOULDER_L),
    CHANNEL("anim.shoulder_r", "rad", SC_SHOULDER_R),
    CHANNEL("anim.elbow_l", "rad", SC_ELBOW_L),
    CHANNEL("anim.elbow_r", "rad", SC_ELBOW_R),
    CHANNEL("anim.lean", "rad", SC_LEAN),
    CHANNEL("anim.bob", "", SC_BOB),
    CHANNEL("anim.squash", "", SC_SQUASH),
};
#undef OWNER

#define OWNER sc_guard_actor
const sc_field_row SC_GUARD_FIELD_ROWS[] = {
    PLACE("x", X, guard.mover.foot.x),
    PLACE("y", Y, guard.mover.foot.y),
    PLACE("z", Z, guard.mover.foot.z),
    NUMBER("yaw", "deg", guard.mover.yaw),
    NAMED("state", SC_FIELD_NAME, SC_GUARD_MODE_NAMES, guard.mode),
    FLAG("sees", guard.perception.sees),
    NUMBER("distance", "m", guard.perception.distance),
    NUMBER("angle", "deg", guard.perception.angle),
    NUMBER("seen_time", "s", guard.perception.seen_time),
};
#undef OWNER
// clang-format on

const uint32_t SC_SHARED_FIELDS = COUNT_OF(SC_SHARED_FIELD_ROWS);
const uint32_t SC_GUARD_FIELDS = COUNT_OF(SC_GUARD_FIELD_ROWS);
