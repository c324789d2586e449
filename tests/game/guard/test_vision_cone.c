/* The vision cone is judged by the guard's own senses, with the hero put on each spot in turn. */
#include "support/guard_fixture.h"

#include "base/trig.h"
#include "collision/cast.h"
#include "game/guard/vision_cone.h"

enum {
    MAX_PATCHES = 4000
};

static const float RESOLUTION = 0.4f; /* metres */

static struct {
    sc_cone_patch patches[MAX_PATCHES];
    uint32_t count;
} drawn;

static void keep_patch(void *context, const sc_cone_patch *patch) {
    (void)context;
    assert_in_range(drawn.count, 0, MAX_PATCHES - 1);
    assert_in_range(patch->count, 3, SC_CONE_MAX_CORNERS);
    drawn.patches[drawn.count++] = *patch;
}

static sc_vision_cone draw_vision_cone(const guard_fixture_t *fixture) {
    const sc_vision_cone cone = sc_vision_cone_of(fixture->game, 0);
    drawn.count = 0;
    sc_vision_cone_visit(&cone, keep_patch, NULL);
    return cone;
}

static bool patch_holds(const sc_cone_patch *patch, sc_vec3 point) {
    bool inside = false;
    bool level_with = false;
    for (uint32_t i = 0; i < patch->count; i++) {
        const sc_vec3 a = patch->corners[i].at;
        const sc_vec3 b = patch->corners[(i + 1) % patch->count].at;
        inside ^= (a.z > point.z) != (b.z > point.z) &&
                  point.x < lerpf(a.x, b.x, (point.z - a.z) / (b.z - a.z));
        level_with |= fabsf(a.y - point.y) < 0.46f;
    }
    return inside && level_with;
}

static bool is_drawn(sc_vec3 point) {
    for (uint32_t i = 0; i < drawn.count; i++) {
        if (patch_holds(&drawn.patches[i], point)) {
            return true;
        }
    }
    return false;
}

/* Plays one tick with the hero there, and takes it back. */
static bool guard_sees(guard_fixture_t *fixture, sc_vec3 foot) {
    sc_game_state before;
    assert_int_equal(sc_game_state_init(&before, fixture->baked, NULL), SC_OK);
    sc_game_state_copy(&before, fixture->game);
    guard_fixture_put_hero(fixture, foot);
    guard_fixture_tick(fixture);
    const bool sees = guard_fixture_guard(fixture, 0)->perception.sees;
    sc_game_state_copy(fixture->game, &before);
    sc_game_state_release(&before);
    return sees;
}

/* A floor within a step of a point, with room for the hero all round. */
static bool find_standing_room(const guard_fixture_t *fixture, sc_vec3 near, float depth,
                               sc_hit *floor) {
    const sc_query_world query_world = sc_game_state_query_world(fixture->game);
    const sc_mover *hero = &fixture->game->heroes[0].mover;
    if (!sc_cast_ray(&query_world, vec_add_y(near, 0.3f), vec_add_y(near, -depth), floor) ||
        sc_world_triangles(query_world.world)[floor->triangle].normal.y < 0.8f) {
        return false;
    }
    const sc_vec3 low = vec_add_y(floor->point, hero->radius / floor->normal.y + 0.01f);
    sc_hit hit;
    const bool buried = sc_cast_ray(&query_world, low, vec_add_y(low, 99), &hit) &&
                        sc_world_triangles(query_world.world)[hit.triangle].normal.y > 0;
    return !buried && !sc_find_nearest(&query_world, low, hero->radius, &hit) &&
           !sc_cast_sphere(&query_world, low,
                           vec_add_y(low, hero->height - 2 * hero->radius + 0.02f), hero->radius,
                           &hit);
}

/* Whether the answer changes, or the floor ends, within the vision cone's resolution. */
static bool is_near_an_edge(guard_fixture_t *fixture, sc_vec3 point, bool seen) {
    for (int32_t i = 0; i < 32; i++) {
        const sc_vec3 beside = vec_mul_add(point, sc_yaw_direction(22.5f * (float)i),
                                           i < 16 ? RESOLUTION : RESOLUTION / 3);
        sc_hit floor;
        if (!find_standing_room(fixture, beside, 0.3f, &floor) ||
            guard_sees(fixture, floor.point) != seen) {
            return true;
        }
    }
    return false;
}

static void start_watching(guard_fixture_t *fixture, sc_vec3 post, float yaw) {
    guard_fixture_post(fixture, post, yaw);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_run(fixture, 2);
    draw_vision_cone(fixture);
}

static void assert_watched(guard_fixture_t *fixture, sc_vec3 point, bool watched) {
    assert_int_equal(guard_sees(fixture, point), watched);
    assert_int_equal(is_drawn(point), watched);
}

static void on_open_floor_it_is_a_sector_with_one_outline(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    start_watching(fixture, vec3(0, 0, 0), 0);
    double area = 0;
    double outline = 0;
    for (uint32_t i = 0; i < drawn.count; i++) {
        const sc_cone_patch *patch = &drawn.patches[i];
        for (uint32_t j = 0; j < patch->count; j++) {
            const sc_vec3 a = patch->corners[j].at;
            const sc_vec3 b = patch->corners[(j + 1) % patch->count].at;
            area += vec_cross(a, b).y / 2;
            outline += patch->corners[j].on_rim ? vec_distance(a, b) : 0;
        }
    }
    assert_near(fabs(area), M_PI * 6.2 * 6.2 * 72 / 360, 0.1);
    assert_near(outline, 2 * 6.2 + 2 * M_PI * 6.2 * 72 / 360, 0.15);
}

static void from_a_tower_a_wall_hides_the_floor_behind_it(void **state) {
    guard_fixture_t *fixture = *state;
    fixture->params.guard.range = 12;
    guard_fixture_add_floor(fixture);
    scene_box(&fixture->scene, vec3(-7, 0, -1), vec3(-5, 2, 1));
    scene_box(&fixture->scene, vec3(-3, 0, -6), vec3(-2.5f, 3, 6));
    start_watching(fixture, vec3(-6, 2, 0), 90);
    assert_watched(fixture, vec3(1, 0, 0.1f), false);
    assert_watched(fixture, vec3(-3.5f, 0, 0.1f), true);
    assert_watched(fixture, vec3(-2.75f, 3, 0.1f), true);
}

static void from_below_a_dais_shows_over_a_wall_that_hides_the_floor(void **state) {
    guard_fixture_t *fixture = *state;
    fixture->params.guard.range = 12;
    guard_fixture_add_floor(fixture);
    scene_box(&fixture->scene, vec3(-3, 0, -6), vec3(-2.5f, 1.5f, 6));
    scene_box(&fixture->scene, vec3(-1, 0, -1), vec3(2, 1.5f, 1));
    start_watching(fixture, vec3(-6, 0, 0), 90);
    assert_watched(fixture, vec3(0, 1.5f, 0.1f), true);
    assert_watched(fixture, vec3(0, 0, 2), false);
    assert_false(is_drawn(vec3(0, 0, 0.1f)));
}

static void it_lies_both_on_a_bridge_and_under_it(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    scene_box(&fixture->scene, vec3(-9, 1.6f, 4), vec3(9, 1.8f, 5));
    start_watching(fixture, vec3(0, 0, 0), 0);
    assert_watched(fixture, vec3(0.1f, 0, 4.5f), true);
    assert_watched(fixture, vec3(0.1f, 1.8f, 4.5f), true);
}

static void low_cover_hides_only_a_hero_who_is_small_now(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    scene_box(&fixture->scene, vec3(-9, 0, 3), vec3(9, 1, 3.3f));
    start_watching(fixture, vec3(0, 0, 0), 0);
    assert_watched(fixture, vec3(0.1f, 0, 4), true);
    fixture->game->params.mover.height = 0.7f;
    guard_fixture_tick(fixture);
    draw_vision_cone(fixture);
    assert_watched(fixture, vec3(0.1f, 0, 4), false);
}

/* Crates, walls, bridges and steps, round a guard who may be on a tower. */
static void start_in_clutter(guard_fixture_t *fixture, uint64_t *seed, bool on_tower) {
    fixture->params.guard.range = random_between(seed, 5, 10);
    fixture->params.guard.half_angle = random_between(seed, 30, 70);
    fixture->params.guard.half_pitch = random_between(seed, 20, 70);
    fixture->params.guard.occlusion = random_between(seed, 0, 1) < 0.85f;
    fixture->params.mover.height = random_between(seed, 0.7f, 1.9f);
    guard_fixture_add_floor(fixture);
    for (int32_t i = 0; i < 9; i++) {
        const sc_vec3 low =
            vec3(random_between(seed, -6, 4), i % 3 ? 0 : random_between(seed, 1, 3),
                 random_between(seed, 1.5f, 8));
        const sc_vec3 size = vec3(random_between(seed, 0.8f, 3), random_between(seed, 0.1f, 2),
                                  random_between(seed, 0.3f, 3));
        scene_box(&fixture->scene, low, vec_add(low, size));
    }
    const float height = on_tower ? random_between(seed, 1, 4) : 0;
    scene_box(&fixture->scene, vec3(-0.6f, -1, -0.6f), vec3(0.6f, height, 0.6f));
    start_watching(fixture, vec3(0, height, 0), random_between(seed, -30, 30));
}

static void a_spot_is_watched_when_a_hero_there_would_be_seen(void **state) {
    int32_t counts[2] = {0};
    int32_t on_other_floors = 0;
    int32_t blurred = 0;
    for (uint64_t scene = 1; scene <= 24; scene++) {
        uint64_t seed = scene;
        guard_fixture_t *fixture = guard_fixture_renew(state);
        start_in_clutter(fixture, &seed, scene % 2 == 0);
        const sc_vision_cone cone = draw_vision_cone(fixture);
        for (int32_t i = 0; i < 500; i++) {
            const sc_vec3 above = vec3(random_between(&seed, -7, 7), random_between(&seed, 0, 6),
                                       random_between(&seed, 1, 10));
            sc_hit floor;
            if (!find_standing_room(fixture, above, 9, &floor)) {
                continue;
            }
            const sc_vec3 at = floor.point;
            const bool seen = guard_sees(fixture, at);
            counts[seen]++;
            on_other_floors += seen && fabsf(at.y - cone.foot.y) > 1;
            if (is_drawn(at) == seen && sc_vision_cone_covers(&cone, at, floor.triangle) == seen) {
                continue;
            }
            blurred++;
            if (!is_near_an_edge(fixture, at, seen)) {
                fail_msg("scene %d: %.2f, %.2f, %.2f is %s", (int)scene, at.x, at.y, at.z,
                         seen ? "seen" : "not seen");
            }
        }
    }
    assert_true(counts[0] > 2000 && counts[1] > 2000 && on_other_floors > 500);
    assert_in_range(blurred, 0, counts[1] / 100);
}

static bool is_east(const void *view, sc_vec3 place, float radius) {
    (void)view;
    return place.x + radius > 0;
}

static void only_floor_that_is_well_out_of_view_is_left_out(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    sc_vision_cone cone = draw_vision_cone(fixture);
    assert_true(is_drawn(vec3(-2.5f, 0, 5)));

    cone.is_in_view = is_east;
    drawn.count = 0;
    sc_vision_cone_visit(&cone, keep_patch, NULL);
    assert_false(is_drawn(vec3(-2.5f, 0, 5)));
    for (int32_t z = 1; z < 6; z++) {
        assert_true(is_drawn(vec3(-0.5f, 0, (float)z)));
        assert_true(is_drawn(vec3(0.6f * (float)z - 0.3f, 0, (float)z)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        guard_fixture_test(on_open_floor_it_is_a_sector_with_one_outline),
        guard_fixture_test(from_a_tower_a_wall_hides_the_floor_behind_it),
        guard_fixture_test(from_below_a_dais_shows_over_a_wall_that_hides_the_floor),
        guard_fixture_test(it_lies_both_on_a_bridge_and_under_it),
        guard_fixture_test(low_cover_hides_only_a_hero_who_is_small_now),
        guard_fixture_test(only_floor_that_is_well_out_of_view_is_left_out),
        guard_fixture_test(a_spot_is_watched_when_a_hero_there_would_be_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
