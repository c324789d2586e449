/* Holds the Korean tables against every text that the source marks, or that a table names. */
#include "support/testing.h"

#include <ftw.h>
#include <glob.h>
#include <printf.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game/game_state.h"
#include "game/guard/guard_nodes.h"
#include "view/errors.h"
#include "view/explain.h"
#include "view/language.h"
#include "view/translations.h"

static short_string_t texts[4096];
static size_t text_count;

static void add_text(const char *text) {
    assert_true(text_count < COUNT_OF(texts));
    texts[text_count++] = short_string_of("%s", text);
}

/* Joins the string literals that follow one another here. */
static short_string_t read_literals(const char *source) {
    short_string_t text = {""};
    for (; *source == '"'; source += 1 + strspn(source + 1, " \n")) {
        for (source++; *source != '"'; source++) {
            const bool escaped = *source == '\\';
            source += escaped;
            short_string_add(&text, "%c", escaped && *source == 'n' ? '\n' : *source);
        }
    }
    return text;
}

/* `opening` ends with the quote that starts a text. */
static void find_texts(const char *path, const char *opening, void (*take)(const char *text)) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char *source = NULL;
    size_t size = 0;
    assert_true(getdelim(&source, &size, '\0', file) > 0);
    regex_t mark;
    regmatch_t found;
    assert_int_equal(regcomp(&mark, opening, REG_EXTENDED), 0);
    for (const char *at = source; regexec(&mark, at, 1, &found, 0) == 0; at += found.rm_eo) {
        take(read_literals(at + found.rm_eo - 1).text);
    }
    regfree(&mark);
    free(source);
    fclose(file);
}

static int add_marked_texts(const char *path, const struct stat *status, int kind) {
    (void)status;
    if (kind == FTW_F) {
        find_texts(path, "[^a-z_](tr|TR_LATER)\\([ \n]*\"", add_text);
    }
    return 0;
}

static void add_names(const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_text(names[i]);
    }
}

static void add_leaves(const sc_builtin *leaves) {
    for (; leaves->name; leaves++) {
        add_text(node_label(&(sc_node){.kind = SC_NODE_IF, .text = leaves->name}).text);
    }
}

static int gather_texts(void **state) {
    (void)state;
    add_names(SC_ZONE_NAMES, SC_ZONES);
    add_names(SC_ZONE_SOUNDS, SC_ZONES);
    add_names(SC_HERO_MODE_NAMES, SC_HERO_MODES);
    add_names(SC_GUARD_MODE_NAMES, SC_GUARD_MODES);
    add_names(SC_MOTION_NAMES, SC_MOTIONS);
    add_leaves(SC_CONDITIONS);
    add_leaves(SC_ACTIONS);
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        add_text(SC_PARAMS[i].meaning);
    }
    language_use(LANGUAGE_KOREAN);
    return ftw("src", add_marked_texts, 16);
}

static void every_text_has_a_translation(void **state) {
    (void)state;
    size_t missing = 0;
    for (size_t i = 0; i < text_count; i++) {
        if (tr(texts[i].text) == texts[i].text) {
            print_error("no Korean for: %s\n", texts[i].text);
            missing++;
        }
    }
    assert_int_equal(missing, 0);
}

static void for_each_row(bool (*is_right)(const translation_t *row)) {
    for (const translation_t *const *table = KOREAN; *table; table++) {
        for (const translation_t *row = *table; row->english; row++) {
            if (!is_right(row)) {
                fail_msg("the row for: %s", row->english);
            }
        }
    }
}

static bool is_used(const translation_t *row) {
    size_t i = 0;
    while (i < text_count && strcmp(texts[i].text, row->english) != 0) {
        i++;
    }
    return i < text_count && tr(row->english) == row->translated;
}

static void no_translation_is_stale_or_given_twice(void **state) {
    (void)state;
    for_each_row(is_used);
}

static bool has_blanks_of(const char *text, const char *other) {
    for (const char *blank = strchr(other, '{'); blank; blank = strchr(blank + 1, '{')) {
        const int length = (int)strspn(blank + 1, "abcdefghijklmnopqrstuvwxyz012-/ ");
        const bool closed = blank[1] != ' ' && length > 0 && blank[1 + length] == '}';
        if (closed && !strstr(text, short_string_of("%.*s", length + 2, blank).text)) {
            return false;
        }
    }
    return true;
}

static bool takes_the_same_arguments(const translation_t *row) {
    int english[16] = {0};
    int korean[16] = {0};
    parse_printf_format(row->english, COUNT_OF(english), english);
    return parse_printf_format(row->translated, COUNT_OF(korean), korean) ==
               parse_printf_format(row->english, 0, NULL) &&
           memcmp(english, korean, sizeof english) == 0 &&
           has_blanks_of(row->translated, row->english) &&
           has_blanks_of(row->english, row->translated);
}

static void a_translation_takes_the_same_arguments_and_blanks(void **state) {
    (void)state;
    for_each_row(takes_the_same_arguments);
}

/* A format stands in for the messages that are made from it. */
static void require_korean_error(const char *format) {
    const bool only_wraps = strcmp(format, "%s: %s") == 0;
    const bool is_of_a_level = strstr(format, "give the guard") || strstr(format, "name a guard");
    if (!only_wraps && !is_of_a_level && strcmp(tr_error(format).text, format) == 0) {
        fail_msg("no Korean for the error: %s", format);
    }
}

static void every_error_that_a_command_can_meet_has_a_translation(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(
        glob("src/{base/*,game/{field,params,condition},replay/*,export/*,platform/file}.c",
             GLOB_BRACE, NULL, &files),
        0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        find_texts(files.gl_pathv[i], "SC_FAIL\\([^\";]*\"", require_korean_error);
    }
    globfree(&files);
}

static void an_error_keeps_the_names_and_numbers_in_it(void **state) {
    (void)state;
    assert_string_equal(tr_error("unknown field \"a{1}%s*\"; did you mean \"tick\"?").text,
                        "\"a{1}%s*\": 없는 이름입니다. 혹시 \"tick\" 아닌가요?");
    assert_string_equal(tr_error("guard.range cannot be 999; give a value from 0 to 100").text,
                        "guard.range: 범위를 벗어났습니다(999). 0부터 100까지의 값을 입력하세요.");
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
        cmocka_unit_test(every_text_has_a_translation),
        cmocka_unit_test(no_translation_is_stale_or_given_twice),
        cmocka_unit_test(a_translation_takes_the_same_arguments_and_blanks),
        cmocka_unit_test(every_error_that_a_command_can_meet_has_a_translation),
        cmocka_unit_test(an_error_keeps_the_names_and_numbers_in_it),
        cmocka_unit_test(the_locale_chooses_the_language_whether_or_not_it_is_installed),
    };
    return cmocka_run_group_tests(tests, gather_texts, NULL);
}
