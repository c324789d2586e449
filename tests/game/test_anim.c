#include "support/guard_fixture.h"

#define body_test(name) cmocka_unit_test_setup(name, stand)

typedef struct body {
    sc_anim anim;
    sc_anim_params params;
    float widest_turn; /* of any joint in one tick */
} body_t;

static int stand(void **state) {
    static body_t body;
    body = (body_t){.params = sc_params_default().anim};
    sc_anim_start(&body.anim, &body.params);
    *state = &body;
    return 0;
}

static void play(body_t *b, sc_anim_input input, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        const sc_pose before = b->anim.pose;
        sc_anim_tick(&b->anim, &input, &b->params, NULL);
        for (int32_t joint = 0; joint <= SC_LEAN; joint++) {
            const float turn = fabsf(b->anim.pose.channels[joint] - before.channels[joint]);
            b->widest_turn = maxf(b->widest_turn, turn);
        }
    }
}

static void move(body_t *b, float speed, int32_t ticks) {
    play(b, (sc_anim_input){{speed, 0, 0}, .grounded = true}, ticks);
}

static void speed_picks_the_state_with_hysteresis(void **state) {
    static const struct {
        float speed;
        sc_motion motion;
    } STEPS[] = {{0.3f, SC_MOTION_IDLE}, {0.31f, SC_MOTION_WALK}, {0.29f, SC_MOTION_WALK},
                 {2.5f, SC_MOTION_WALK}, {2.51f, SC_MOTION_RUN},  {2.4f, SC_MOTION_RUN},
                 {2, SC_MOTION_WALK},    {2.4f, SC_MOTION_WALK},  {0.2f, SC_MOTION_IDLE}};
    body_t *b = *state;
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        move(b, STEPS[i].speed, 1);
        assert_int_equal(b->anim.state, STEPS[i].motion);
    }
    play(b, (sc_anim_input){.grounded = false}, 1);
    assert_int_equal(b->anim.state, SC_MOTION_JUMP);
}

static void the_weight_follows_a_smoothstep(void **state) {
    static const double WEIGHTS[] = {0, 0.009, 0.034, 0.074};
    body_t *b = *state;
    for (size_t i = 0; i < COUNT_OF(WEIGHTS); i++) {
        move(b, 1, 1);
        assert_near(b->anim.weight, WEIGHTS[i], 0.0005);
    }
    move(b, 1, 6);
    assert_near(b->anim.weight, 0.5, 1e-6);
    assert_near(b->anim.rate, (0.45 + 1.25) / 2, 1e-6);
    move(b, 1, 9);
    assert_near(b->anim.weight, 1, 0);
}

static void each_gait_follows_its_formula(void **state) {
    static const struct {
        float speed;
        double rate, hip, knee, lift, shoulder, bob, dip, lean;
    } GAITS[] = {{1, 1.25, 0.5, 0.05, 0.7, 0.45, 1, 2.5, 0.06},
                 {4, 2.2, 0.95, 0.2, 1.5, 1, 2, 5, 0.22}};
    body_t *b = *state;
    const float *pose = b->anim.pose.channels;
    move(b, 0, 20);
    assert_near(b->anim.phase, 0.45 * 20 / 60, 1e-5);
    assert_near(pose[SC_HIP_R], -0.06, 1e-6);
    assert_near(pose[SC_SHOULDER_L], 0.12 + 0.04 * sin(2 * M_PI * b->anim.phase), 1e-5);
    assert_near(pose[SC_BOB], 1.2 * sin(2 * M_PI * b->anim.phase), 1e-5);
    for (size_t i = 0; i < COUNT_OF(GAITS); i++) {
        move(b, GAITS[i].speed, 19);
        for (int32_t tick = 0; tick < 60; tick++) {
            const double angle = 2 * M_PI * (b->anim.phase + GAITS[i].rate / 60);
            move(b, GAITS[i].speed, 1);
            assert_near(pose[SC_HIP_L], GAITS[i].hip * sin(angle), 1e-4);
            assert_near(pose[SC_HIP_R], GAITS[i].hip * sin(angle + M_PI), 1e-4);
            assert_near(pose[SC_KNEE_L], GAITS[i].knee + GAITS[i].lift * fmax(0, -cos(angle)),
                        1e-4);
            assert_near(pose[SC_KNEE_R], GAITS[i].knee + GAITS[i].lift * fmax(0, cos(angle)), 1e-4);
            assert_near(pose[SC_SHOULDER_L], -GAITS[i].shoulder * sin(angle), 1e-4);
            assert_near(pose[SC_BOB], GAITS[i].bob - GAITS[i].dip * fabs(sin(angle)), 1e-4);
            assert_near(pose[SC_LEAN], GAITS[i].lean, 1e-6);
        }
    }
}

static void a_change_in_mid_fade_goes_on_from_the_blended_pose(void **state) {
    body_t *b = *state;
    move(b, 4, 7);
    const sc_anim before = b->anim;
    play(b, (sc_anim_input){{4, 0, 0}, .grounded = false}, 1);
    assert_near(b->anim.weight, 0, 0);
    assert_near(b->anim.pose.channels[SC_LEAN], before.pose.channels[SC_LEAN], 1e-6);
    assert_near(b->anim.rate, before.rate, 1e-6);
    assert_near(b->anim.phase, before.phase + before.rate / 60, 1e-6);
}

static void with_blending_off_the_pose_snaps(void **state) {
    body_t *b = *state;
    b->params.blend = false;
    move(b, 4, 1);
    assert_near(b->anim.weight, 1, 0);
    assert_near(b->anim.pose.channels[SC_LEAN], 0.22, 1e-6);
}

static void no_joint_turns_over_half_a_radian_in_a_tick(void **state) {
    body_t *b = *state;
    move(b, 4, 600);
    assert_near(b->widest_turn, 0.35, 0.01);
    uint64_t seed = 5;
    for (int32_t i = 0; i < 40000; i++) {
        const sc_motion action = (sc_motion)random_between(&seed, 0, SC_MOTIONS);
        const sc_anim_input input = {{random_between(&seed, -1, 5), 0, 0},
                                     random_between(&seed, 0, 1) < 0.7f,
                                     action >= SC_MOTION_FLY ? action : SC_MOTION_IDLE,
                                     action == SC_MOTION_SMASH ? 0.85f : 0.4f,
                                     random_between(&seed, 0, 1) < 0.2f};
        play(b, input, (int32_t)random_between(&seed, 1, 40));
    }
    assert_between(b->widest_turn, 0.35, 0.5);
}

/* Every pose has a squash near 1, so shares that did not add up to 1 would show in it. */
static void the_rest_pose_never_flashes(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    const sc_anim *anim = &fixture->game->hero_anims[0];
    int32_t jumps = 0;
    int32_t buffered = 0;
    while (jumps < 10) {
        assert_between(anim->pose.channels[SC_SQUASH], 0.92, 1.15);
        assert_between(anim->weight, 0, 1);
        fixture->command = (sc_command){.move_x = 1, .jump = fixture->game->header->tick % 43 == 0};
        guard_fixture_tick(fixture);
        jumps += sc_log_has(&fixture->game->log, SC_EVENT_JUMP);
        buffered += sc_log_has(&fixture->game->log, SC_EVENT_BUFFERED);
    }
    assert_true(buffered >= 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        body_test(speed_picks_the_state_with_hysteresis),
        body_test(the_weight_follows_a_smoothstep),
        body_test(each_gait_follows_its_formula),
        body_test(a_change_in_mid_fade_goes_on_from_the_blended_pose),
        body_test(with_blending_off_the_pose_snaps),
        body_test(no_joint_turns_over_half_a_radian_in_a_tick),
        guard_fixture_test(the_rest_pose_never_flashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
