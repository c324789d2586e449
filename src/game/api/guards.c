/* Guards alone, watching for a game's own hero. */
#include "game/api/system.h"

#include "base/timestep.h"

sc_result sc_guards_create(const sc_world *world, const sc_guard_def *defs, uint32_t count,
                           sc_system **guards, sc_error *error) {
    if (!sc_check_not_null(world, "the world", error) ||
        !sc_check_not_null(defs, "the definitions", error) ||
        !sc_check_not_null(guards, "the place for the guards", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_roster *roster = NULL;
    sc_result result = sc_roster_create(world, defs, count, &roster, error);
    if (result == SC_OK) {
        const sc_params params = sc_params_default();
        const sc_spawns spawns = {
            .world = world, .guards = sc_roster_plans(roster), .guard_count = count};
        result = sc_system_create(SC_SYSTEM_GUARDS, &spawns, &params, guards, error);
    }
    if (result == SC_OK) {
        (*guards)->roster = roster;
    } else {
        sc_roster_destroy(roster);
    }
    return result;
}

static sc_guard_report step_one(sc_system *guards, uint32_t index) {
    const sc_guard *guard = &guards->game.state->guards[index].guard;
    sc_damage damage = {0};
    const bool hit = sc_tick_guard(guards->scratch, &guards->game, index, &damage);
    sc_guard_report report = {.figure = sc_figure_of(&guard->mover, guards->game_def->spawns.world),
                              .mode = guard->mode,
                              .sees = guard->perception.sees,
                              .hit = hit,
                              .damage = damage.amount,
                              .push = damage.push,
                              .push_ticks = (uint32_t)damage.push_ticks};
    report.figure.action = guard->swing_ticks > 0 ? SC_MOTION_SMASH : SC_MOTION_IDLE;
    return report;
}

sc_result sc_guards_step(sc_system *guards, const sc_figure *hero, sc_guard_report *reports,
                         sc_error *error) {
    if (!sc_check_kind(guards, SC_SYSTEM_GUARDS, error) ||
        (hero && !sc_check_figure(hero, error)) ||
        !sc_check_not_null(reports, "the place for the reports", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_tick_begin(guards->scratch, &guards->game);
    if (hero) {
        sc_stand_in_for_hero(&guards->game, hero);
    } else {
        guards->game.state->hero.mode = SC_MODE_DEAD;
        guards->game.state->hero.noise = 0;
    }
    for (uint32_t i = 0; i < guards->game_def->spawns.guard_count; i++) {
        reports[i] = step_one(guards, i);
    }
    return SC_OK;
}

sc_result sc_guards_stun(sc_system *guards, uint32_t guard, uint32_t ticks, sc_vec3 push,
                         sc_error *error) {
    if (!sc_check_kind(guards, SC_SYSTEM_GUARDS, error) || !sc_check_velocity(push, error)) {
        return SC_BAD_ARGUMENT;
    }
    if (guard >= guards->game_def->spawns.guard_count || ticks > INT32_MAX) {
        return SC_FAIL(error, SC_OUT_OF_RANGE,
                       "guard %u cannot be stunned for %u ticks; the group has %u", guard, ticks,
                       guards->game_def->spawns.guard_count);
    }
    sc_guard_stun(&guards->game.state->guards[guard].guard, (int32_t)ticks, push,
                  to_ticks(guards->game.params.guard.knockback_time));
    return SC_OK;
}

sc_node_status sc_guards_node(const sc_system *guards, uint32_t guard, uint32_t node) {
    const bool exists = guards && guard < guards->game_def->spawns.guard_count &&
                        node < sc_bt_size(sc_guard_defs_tree(guards->game_def->guard_defs, guard));
    return exists ? sc_game_state_reports(&guards->game, guard)[node].status : SC_SKIPPED;
}
