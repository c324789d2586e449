#include "support/testing.h"

#include <math.h>

#include "base/hash.h"
#include "base/name_lookup.h"
#include "base/number.h"
#include "base/scalar.h"
#include "base/timestep.h"
#include "base/trig.h"

static void trigonometry_agrees_with_the_c_library(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int32_t i = 0; i < 100000; i++) {
        const float a = random_between(&seed, -50, 50);
        const float b = random_between(&seed, -50, 50);
        assert_near(sc_sin(a), sin((double)a), 2e-7);
        assert_near(sc_cos(a), cos((double)a), 2e-7);
        assert_near(sc_atan2(a, b), atan2((double)a, (double)b), 4e-7);
        assert_near(sc_exp(a) / exp((double)a), 1, 2e-7);
    }
}

static void a_batch_of_angles_gets_the_bits_that_each_would(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int32_t i = -5000; i < 5000; i++) {
        const float degrees[SC_TRIG_BATCH] = {(float)i, random_between(&seed, -180, 180),
                                              random_between(&seed, -1, 1),
                                              random_between(&seed, -4e4f, 4e4f)};
        float sines[SC_TRIG_BATCH];
        float cosines[SC_TRIG_BATCH];
        sc_sin_cos_degrees(degrees, sines, cosines);
        for (size_t j = 0; j < SC_TRIG_BATCH; j++) {
            assert_near(sines[j], sc_sin_degrees(degrees[j]), 0);
            assert_near(cosines[j], sc_cos_degrees(degrees[j]), 0);
        }
    }
}

static void right_angles_are_exact(void **state) {
    (void)state;
    for (int32_t quarter = -8; quarter <= 8; quarter++) {
        const float yaw = 90 * (float)quarter;
        assert_near(sc_yaw_direction(yaw).x, round(sin(quarter * M_PI / 2)), 0);
        assert_near(sc_yaw_direction(yaw).z, round(cos(quarter * M_PI / 2)), 0);
    }
    assert_near(sc_wrap_degrees(-180), 180, 0);
    assert_near(sc_wrap_degrees(725), 5, 0);
    assert_between(sc_wrap_degrees(3e38f), -180, 180);
}

static void easing_arrives_and_takes_the_short_way_round(void **state) {
    (void)state;
    assert_near(sc_ease(1, 0, 6), exp(-0.1), 1e-6);
    float value = 1;
    for (int32_t tick = 0; tick < 140; tick++) { /* e^-14 is under a millionth */
        value = sc_ease(value, 0, 6);
    }
    assert_near(value, 0, 0);
    assert_near(sc_ease_degrees(170, -170, 6), 190 - 20 * exp(-0.1), 1e-3);
}

static void numbers_read_back_exactly(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int32_t i = 0; i < 20000; i++) {
        const float single = ldexpf(random_between(&seed, -1, 1), i % 80 - 40);
        double read = 0;
        assert_int_equal(sc_parse_number(sc_format_float(single).text, &read, NULL), SC_OK);
        assert_true((float)read == single);
        assert_int_equal(sc_parse_number(sc_format_double(single / 3.0).text, &read, NULL), SC_OK);
        assert_true(read == single / 3.0);
    }
    assert_string_equal(sc_format_float(0.3f).text, "0.3");
}

static void only_a_whole_finite_number_is_a_number(void **state) {
    (void)state;
    static const char *const BAD[] = {"",      "nan", "inf", "1e999", "0x10",
                                      "1.2.3", "3m",  "-",   "0,25"};
    sc_error error;
    double read = 0;
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_int_equal(sc_parse_number(BAD[i], &read, &error), SC_BAD_ARGUMENT);
    }
    assert_contains(error.message, "decimal point");
}

static void a_misspelt_name_gets_the_nearest(void **state) {
    (void)state;
    static const char *const NAMES[] = {"jump.speed", "jump.coyote", "stat.speed"};
    sc_error error;
    int32_t index = 0;
    assert_int_equal(sc_choose_name("Stat.SPEED", NAMES, 3, "thing", &index, &error), SC_OK);
    assert_int_equal(index, 2);
    assert_int_equal(sc_choose_name("cyoote", NAMES, 3, "thing", &index, &error), SC_UNKNOWN_NAME);
    assert_contains(error.message, "did you mean \"jump.coyote\"?");
}

static void every_bit_and_the_length_count_in_a_hash(void **state) {
    (void)state;
    uint8_t bytes[77] = {0};
    const uint64_t plain = sc_hash(0, bytes, sizeof bytes);
    assert_true(sc_hash(0, bytes, sizeof bytes - 1) != plain);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = (uint8_t)(1U << bit % 8);
        assert_true(sc_hash(0, bytes, sizeof bytes) != plain);
        bytes[bit / 8] = 0;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_the_c_library),
        cmocka_unit_test(a_batch_of_angles_gets_the_bits_that_each_would),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(easing_arrives_and_takes_the_short_way_round),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(only_a_whole_finite_number_is_a_number),
        cmocka_unit_test(a_misspelt_name_gets_the_nearest),
        cmocka_unit_test(every_bit_and_the_length_count_in_a_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
