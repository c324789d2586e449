/* Expected values come from the stepped arc and from the capsule's shape. */
#include <math.h>

#include "analysis/metrics.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

#define STRIDE (4.2 / 60)
#define RADIUS 0.32
/* An edge is ground out to where its normal leans by the slope limit, 45 degrees. */
#define OVERHANG (RADIUS * M_SQRT1_2)
#define SAG (RADIUS - OVERHANG)

typedef struct card {
    float values[METRICS];
    bool applies[METRICS];
} card_t;

static sc_params params_of(const char *const *settings) {
    sc_params params = sc_params_default();
    for (; *settings; settings++) {
        const sc_setting setting = setting_of(*settings);
        sc_params_apply(&params, &setting, 1);
    }
    return params;
}

static card_t card_of(const char *const *settings) {
    const sc_params params = params_of(settings);
    metrics_t metrics;
    assert_int_equal(metrics_measure(&params, &metrics, NULL), SC_OK);
    card_t card;
    for (size_t i = 0; i < METRICS; i++) {
        card.values[i] = metrics.items[i].value;
        card.applies[i] = metrics.items[i].applies;
    }
    metrics_release(&metrics);
    return card;
}

#define CARD(...) card_of((const char *const[]){__VA_ARGS__, NULL})

/* Each tick takes gravity from the speed, and then moves. */
static double height_after(double speed, double gravity, double ticks) {
    return (speed * ticks - gravity / 60 * ticks * (ticks + 1) / 2) / 60;
}

/* When the default jump is back down at this height above its start. */
static double ticks_down_to(double height) {
    const double speed = 6.8 - 18.0 / 120;
    return 60 * (speed + sqrt(speed * speed - 2 * 18 * height)) / 18;
}

static void the_defaults_follow_from_the_rules(void **state) {
    (void)state;
    const card_t card = card_of((const char *const[]){NULL});
    const double kept = exp(-9.8 / 60);
    const double apex = height_after(6.8, 18, 22);
    assert_near(card.values[METRIC_RUN_SPEED], 4.2, 1e-3);
    assert_near(card.values[METRIC_TIME_TO_SPEED], ceil(log(0.05) / log(kept)) / 60, 1e-4);
    assert_near(card.values[METRIC_STOP_DISTANCE], STRIDE * kept / (1 - kept), 1e-3);
    assert_near(card.values[METRIC_JUMP_HEIGHT], apex, 1e-4);
    assert_near(card.values[METRIC_RISE_TIME], 22.0 / 60, 1e-4);
    assert_near(card.values[METRIC_AIR_TIME], ceil(ticks_down_to(0)) / 60, 1e-4);
    assert_near(card.values[METRIC_JUMP_DISTANCE], ceil(ticks_down_to(0)) * STRIDE, 2e-3);
    assert_near(card.values[METRIC_LEDGE], apex + SAG, 0.01);
    assert_near(card.values[METRIC_STEP], 0.3, 0.005);
    assert_near(card.values[METRIC_SLOPE], 45, 0.1);
    assert_near(card.values[METRIC_OPENING], 1.25, 0.005);
    assert_near(card.values[METRIC_OPENING_CROUCHED], 0.7, 0.005);
    assert_near(card.values[METRIC_PASSAGE], 2 * RADIUS, 0.005);
    assert_near(card.values[METRIC_CROUCH_SPEED], 2.1, 1e-3);
    assert_near(card.values[METRIC_CLIMB_SPEED], 2, 1e-3);
    assert_near(card.values[METRIC_FLIGHT_TIME], 100.0 / 25, 1e-4);
    assert_near(card.values[METRIC_FLIGHT_DISTANCE], 4 * (15 + 4.2), 0.05);

    /* It takes off overhanging one edge and lands overhanging the other. */
    assert_near(card.values[METRIC_GAP], 2 * OVERHANG + ticks_down_to(0) * STRIDE, STRIDE);
    const double fallen = -height_after(0, 18, 7);
    assert_near(card.values[METRIC_GAP_COYOTE] - card.values[METRIC_GAP],
                (7 + ticks_down_to(fallen) - ticks_down_to(0)) * STRIDE, STRIDE);
    assert_false(card.applies[METRIC_TAP_HEIGHT] || card.applies[METRIC_GAP_AIR_JUMPS] ||
                 card.applies[METRIC_LEDGE_AIR_JUMPS] || card.applies[METRIC_GAP_DASH] ||
                 card.applies[METRIC_DASH_DISTANCE]);
}

static void a_jump_is_as_high_and_as_quick_as_was_asked(void **state) {
    (void)state;
    const sc_params params =
        params_of((const char *const[]){"jump.height=2", "jump.time=0.35", NULL});
    jump_metrics_t jump;
    assert_int_equal(metrics_of_jump(&params, &jump, NULL), SC_OK);
    assert_near(jump.height, 2, 0.005);
    assert_near(jump.rise_time, 0.35, 1.01 / 60);
    assert_near(jump.air_time, 0.7, 1.01 / 60);
    assert_near(jump.distance, 4.2 * (double)jump.air_time, 1e-3);
}

static void each_ability_adds_what_it_should(void **state) {
    (void)state;
    const card_t card = CARD("jump.cut=0.5", "jump.air_jumps=1", "dash.speed=12", "battery.max=0");
    const double cut = (6.8 - 0.3) / 2;
    assert_near(card.values[METRIC_TAP_HEIGHT], 6.5 / 60 + height_after(cut, 18, 10), 0.005);
    assert_near(card.values[METRIC_LEDGE_AIR_JUMPS], 2 * height_after(6.8, 18, 22) + SAG, 0.015);
    assert_near(card.values[METRIC_GAP_AIR_JUMPS] - card.values[METRIC_GAP_COYOTE],
                ticks_down_to(0) * STRIDE, STRIDE);
    assert_near(card.values[METRIC_DASH_DISTANCE], 12 * 0.2, 0.005);

    /* Besides its own length, a dash stops the fall, which is worth less than a second fall. */
    assert_between(card.values[METRIC_GAP_DASH] - card.values[METRIC_GAP_AIR_JUMPS], 2.4,
                   2.4 + 22 * STRIDE);
    assert_false(card.applies[METRIC_FLIGHT_TIME]);
}

static void with_no_coyote_time_both_gaps_are_one(void **state) {
    (void)state;
    const card_t card = CARD("jump.coyote=0", "capsule.radius=0.5", "move.slope_limit=30");
    assert_near(card.values[METRIC_GAP_COYOTE], card.values[METRIC_GAP], 1e-3);
    assert_near(card.values[METRIC_GAP], 2 * 0.5 * 0.5 + ticks_down_to(0) * STRIDE, 2 * STRIDE);
    assert_near(card.values[METRIC_PASSAGE], 1, 0.005);
    assert_near(card.values[METRIC_SLOPE], 30, 0.1);
}

static void what_never_ends_has_no_value(void **state) {
    (void)state;
    const card_t card = CARD("move.gravity=0", "battery.drain=0", "move.ground_rate=0");
    assert_true(isnan(card.values[METRIC_JUMP_HEIGHT]));
    assert_true(isnan(card.values[METRIC_AIR_TIME]));
    assert_true(isnan(card.values[METRIC_FLIGHT_TIME]));
    assert_true(isnan(card.values[METRIC_STOP_DISTANCE]));
    assert_true(isnan(CARD("move.gravity=0.4", "jump.air_jumps=1").values[METRIC_GAP_AIR_JUMPS]));
    assert_true(isnan(CARD("stat.speed=0").values[METRIC_GAP]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_follow_from_the_rules),
        cmocka_unit_test(a_jump_is_as_high_and_as_quick_as_was_asked),
        cmocka_unit_test(each_ability_adds_what_it_should),
        cmocka_unit_test(with_no_coyote_time_both_gaps_are_one),
        cmocka_unit_test(what_never_ends_has_no_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
