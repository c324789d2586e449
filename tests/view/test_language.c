#include "support/testing.h"

#include <stdlib.h>

#include "game/params.h"
#include "view/language.h"

static void the_librarys_errors_are_made_in_the_language_in_use(void **state) {
    (void)state;
    sc_setting setting;
    sc_error error;
    language_use(LANGUAGE_KOREAN);
    assert_int_not_equal(sc_setting_parse("a{1}%s*", &setting, &error), SC_OK);
    assert_string_equal(error.message,
                        "\"a{1}%s*\": 이름=값 형식이 아닙니다. jump.speed=7처럼 쓰세요.");
    language_use(LANGUAGE_ENGLISH);
    assert_int_not_equal(sc_setting_parse("a{1}%s*", &setting, &error), SC_OK);
    assert_string_equal(error.message,
                        "\"a{1}%s*\" is not NAME=VALUE; write one like jump.speed=7");
}

static void a_text_that_is_no_message_stays_as_it_is(void **state) {
    (void)state;
    language_use(LANGUAGE_KOREAN);
    assert_string_equal(tr("jump"), "점프");
    assert_string_equal(tr("jum"), "jum");
    assert_string_equal(tr(""), "");
    assert_string_equal(tr("한글"), "한글");
}

static void the_locale_chooses_the_language_whether_or_not_it_is_installed(void **state) {
    (void)state;
    unsetenv("LC_ALL");
    unsetenv("LC_MESSAGES");
    setenv("LANG", "ko_KR.UTF-8", 1);
    assert_int_equal(language_from_environment(), LANGUAGE_KOREAN);
    setenv("LC_ALL", "kok_IN", 1);
    assert_int_equal(language_from_environment(), LANGUAGE_ENGLISH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_librarys_errors_are_made_in_the_language_in_use),
        cmocka_unit_test(a_text_that_is_no_message_stays_as_it_is),
        cmocka_unit_test(the_locale_chooses_the_language_whether_or_not_it_is_installed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
