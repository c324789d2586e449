#include "support/path_fixture.h"

#include "support/testing.h"

void path_fixture_add(path_fixture_t *fixture, sc_vec3 from, sc_vec3 to) {
    fixture->ends[fixture->count][0] = from;
    fixture->ends[fixture->count][1] = to;
    fixture->descs[fixture->count] =
        (sc_guard_desc){.post = from, .patrol = fixture->ends[fixture->count], .patrol_count = 2};
    fixture->count++;
}

void path_fixture_bake(path_fixture_t *fixture) {
    fixture->params = sc_params_default();
    static const sc_target NOBODY = {.absent = true};
    static const sc_neighbour ABSENT = {.present = false};
    fixture->level = (sc_level_desc){.world = fixture->query_world.world,
                                     .guards = fixture->descs,
                                     .guard_count = fixture->count};
    assert_int_equal(sc_guard_defs_create(&fixture->level, &(sc_field_scope){0}, &fixture->params,
                                          &fixture->guard_defs, NULL),
                     SC_OK);
    fixture->context =
        (sc_guard_context){.guard_defs = fixture->guard_defs,
                           .params = &fixture->params,
                           .query_world = &fixture->query_world,
                           .targets = &NOBODY,
                           .target_count = 1,
                           .guards = &NOBODY.body,
                           .neighbours = &ABSENT,
                           .moved = &fixture->guard,
                           .guard_count = 1,
                           .memory = fixture->memory,
                           .reports = fixture->reports,
                           .log = &fixture->log,
                           .scratch = sc_guard_scratch_create(fixture->guard_defs, fixture->count)};
}

void path_fixture_release(path_fixture_t *fixture) {
    sc_guard_scratch_destroy(fixture->context.scratch);
    sc_guard_defs_destroy(fixture->guard_defs);
    fixture->count = 0;
}

void path_fixture_spawn(path_fixture_t *fixture, uint32_t index) {
    const sc_mover_context context = {.params = sc_guard_defs_body(fixture->guard_defs, index),
                                      .query_world = &fixture->query_world};
    fixture->guard =
        (sc_guard){.slot.present = true, .kind = index, .post = fixture->descs[index].post};
    sc_guard_start(&fixture->guard, &context);
    assert_int_equal(sc_guard_defs_patrol(fixture->guard_defs, &fixture->guard).unreachable, -1);
}

double path_fixture_walk_to(path_fixture_t *fixture, sc_vec3 goal, float within,
                            int32_t longest_pause) {
    const sc_mover *mover = &fixture->guard.mover;
    double walked = 0;
    sc_vec3 mark = mover->foot;
    for (int32_t pause = 0;
         vec_xz_distance(mover->foot, goal) > within || fabsf(mover->foot.y - goal.y) > 0.6f;
         pause++) {
        const sc_vec3 before = mover->foot;
        sc_damage damage;
        sc_guard_tick(&fixture->guard, &fixture->context, &damage);
        walked += (double)vec_xz_distance(before, mover->foot);
        if (vec_distance(mark, mover->foot) > 0.2f) {
            mark = mover->foot;
            pause = 0;
        }
        if (!mover->grounded || pause > longest_pause || walked > 5000) {
            const sc_point at = sc_world_point(fixture->query_world.world, mover->foot);
            fail_msg("guard %u is stuck in %s at %.2f, %.2f, %.2f", fixture->guard.kind,
                     SC_GUARD_MODE_NAMES[fixture->guard.mode], at.x, at.y, at.z);
        }
    }
    return walked + (double)vec_xz_distance(mover->foot, goal);
}

void path_fixture_hear(path_fixture_t *fixture, sc_vec3 place) {
    fixture->params.guard.sound_memory = 600;
    fixture->guard.perception = (sc_perception){.place = place, .remembers = true};
    sc_damage damage;
    sc_guard_tick(&fixture->guard, &fixture->context, &damage);
}

level_t *open_public_level(const char *name, const level_options_t *options) {
    level_t *level = NULL;
    sc_error error;
    if (level_load(public_file(name), options, &level, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    return level;
}
