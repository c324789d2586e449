#include "support/troop.h"

#include "support/testing.h"

void troop_enlist(troop *t, sc_vec3 from, sc_vec3 to) {
    t->ends[t->count][0] = from;
    t->ends[t->count][1] = to;
    t->plans[t->count] =
        (sc_guard_desc){.post = from, .patrol = t->ends[t->count], .patrol_count = 2};
    t->count++;
}

void troop_muster(troop *t) {
    t->params = sc_params_default();
    assert_int_equal(
        sc_guard_defs_create(t->space.world, t->plans, t->count, &t->params, &t->garrison, NULL),
        SC_OK);
    t->context = (sc_guard_context){.guard_defs = t->garrison,
                                    .params = &t->params,
                                    .query_world = &t->space,
                                    .target.absent = true,
                                    .memory = t->memory,
                                    .reports = t->reports,
                                    .scratch = sc_guard_scratch_create(t->garrison)};
}

void troop_dismiss(troop *t) {
    sc_guard_scratch_destroy(t->context.scratch);
    sc_guard_defs_destroy(t->garrison);
    t->count = 0;
}

void troop_call_up(troop *t, uint32_t index) {
    assert_int_equal(sc_guard_defs_patrol(t->garrison, index)->unreachable, -1);
    t->context.index = index;
    sc_guard_start(&t->guard, &t->context);
}

double troop_walk_to(troop *t, sc_vec3 goal, float within, int32_t longest_pause) {
    const sc_mover *mover = &t->guard.mover;
    double walked = 0;
    sc_vec3 mark = mover->foot;
    for (int32_t pause = 0;
         vec_xz_distance(mover->foot, goal) > within || fabsf(mover->foot.y - goal.y) > 0.6f;
         pause++) {
        const sc_vec3 before = mover->foot;
        sc_damage blow;
        sc_guard_tick(&t->guard, &t->context, &blow);
        walked += (double)vec_xz_distance(before, mover->foot);
        if (vec_distance(mark, mover->foot) > 0.2f) {
            mark = mover->foot;
            pause = 0;
        }
        if (!mover->grounded || pause > longest_pause || walked > 5000) {
            const sc_point at = sc_world_point(t->space.world, mover->foot);
            fail_msg("guard %u is stuck in %s at %.2f, %.2f, %.2f", t->context.index,
                     SC_GUARD_MODE_NAMES[t->guard.mode], at.x, at.y, at.z);
        }
    }
    return walked + (double)vec_xz_distance(mover->foot, goal);
}

void troop_hear(troop *t, sc_vec3 place) {
    t->params.guard.sound_memory = 600;
    t->guard.perception = (sc_perception){.place = place, .remembers = true};
    sc_damage blow;
    sc_guard_tick(&t->guard, &t->context, &blow);
}

level_t *open_public_level(const char *name, const level_options_t *options) {
    level_t *place = NULL;
    sc_error error;
    if (level_load(public_file(name), options, &place, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    return place;
}
