/* sconce check: runs each file's expectations and recorded hashes. */
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/report.h"
#include "level/file.h"
#include "level/level.h"
#include "run/expect.h"
#include "run/record.h"

enum {
    JUNIT
};

static const cli_option OPTIONS[] = {
    [JUNIT] = {"junit", 0, "PATH", "also write the results there, as JUnit XML"},
};

/* One file being checked. */
typedef struct trial {
    const cli_request *request;
    const char *file;
    run *play;
    report *results;
} trial;

typedef struct witness {
    outcome outcome;
    phrase values; /* of the condition's fields, at the outcome's tick */
} witness;

static phrase list_values(const sc_condition *condition, const moment *now) {
    phrase list = {""};
    for (uint32_t i = 0; i < condition->count; i++) {
        const sc_field field = condition->clauses[i].field;
        bool repeated = false;
        for (uint32_t j = 0; j < i; j++) {
            repeated = repeated || !memcmp(&condition->clauses[j].field, &field, sizeof field);
        }
        if (!repeated) {
            const sc_field_text value = sc_field_format(field, &now->frame);
            phrase_add(&list, "%s%s = %s", i > 0 ? ", " : "",
                       sc_field_name(field, &now->level->cast).text,
                       value.text[0] ? value.text : "(none)");
        }
    }
    return list;
}

/* The file's length, or as much further as an expectation names. */
static int32_t last_tick(const level_script *script) {
    int32_t last = script->ticks;
    for (uint32_t i = 0; i < script->expectation_count; i++) {
        const level_expectation *expected = &script->expectations[i];
        last = maxi(last, expected->last == LEVEL_TO_THE_END ? expected->first : expected->last);
    }
    return last;
}

static void watch(run *play, witness *witnesses) {
    const level_script *script = &run_level(play)->script;
    for (int32_t tick = 0, last = last_tick(script); tick <= last; tick++) {
        run_seek(play, tick);
        for (uint32_t i = 0; i < script->expectation_count; i++) {
            const level_expectation *expected = &script->expectations[i];
            witness *seen = &witnesses[i];
            if (expected->last == LEVEL_TO_THE_END && tick > maxi(script->ticks, expected->first)) {
                continue;
            }
            outcome_update(&seen->outcome, expected, run_now(play));
            if (seen->outcome.tick == tick && !outcome_holds(&seen->outcome, expected)) {
                seen->values = list_values(&expected->condition, run_now(play));
            }
        }
    }
}

/* `problem` is NULL for a pass. */
static sc_result add_finding(const trial *test, finding found, const char *problem, int32_t tick,
                             sc_error *error) {
    found.file = test->file;
    if (!problem) {
        return report_add(test->results, &found, error);
    }
    size_t size = 0;
    FILE *out = open_memstream(&found.failure, &size);
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    text_put_plain(out, problem);
    fputs("\nsee it: ", out);
    cli_put_reopening(out, test->request, test->file, tick);
    const sc_result result =
        fclose(out) == 0 ? report_add(test->results, &found, error) : SC_NO_MEMORY(error);
    free(found.failure);
    return result;
}

/* Only a number can come near. */
static const char *complaint(const level_expectation *expected, const outcome *result) {
    if (expected->quantifier != LEVEL_EVENTUALLY) {
        return expected->quantifier == LEVEL_ALWAYS ? "false at" : "true at";
    }
    const uint32_t clause = result->verdict.clause;
    return clause > 0 || clause_is_numeric(&expected->condition.clauses[clause])
               ? "never true; it came nearest at"
               : "never true; for example at";
}

static sc_result judge(const trial *test, const level_expectation *expected, const witness *seen,
                       sc_error *error) {
    phrase name = phrase_of("%s %s", LEVEL_QUANTIFIER_NAMES[expected->quantifier], expected->text);
    if (expected->last != LEVEL_TO_THE_END) {
        phrase_add(&name, ", ticks %d to %d", expected->first, expected->last);
    }
    const phrase problem = phrase_of("%s tick %d: %s", complaint(expected, &seen->outcome),
                                     seen->outcome.tick, seen->values.text);
    return add_finding(test, (finding){.line = expected->line, .name = name.text},
                       outcome_holds(&seen->outcome, expected) ? NULL : problem.text,
                       seen->outcome.tick, error);
}

static sc_result judge_hashes(const trial *test, sc_error *error) {
    phrase name = {"matches its recorded hashes"};
    const int32_t tick = run_departure(test->play);
    return add_finding(test, (finding){.name = name.text},
                       tick == NO_TICK ? NULL : cli_departure(test->play).text, tick, error);
}

static sc_result try_run(const trial *test, sc_error *error) {
    const level_script *script = &run_level(test->play)->script;
    if (script->expectation_count == 0 && !run_has_hashes(test->play)) {
        phrase name = {"it has no expectations, and no hashes to compare"};
        return add_finding(test, (finding){.name = name.text, .skipped = true}, NULL, 0, error);
    }
    witness *witnesses = calloc((size_t)script->expectation_count + 1, sizeof *witnesses);
    if (!witnesses) {
        return SC_NO_MEMORY(error);
    }
    watch(test->play, witnesses);
    sc_result result = SC_OK;
    for (uint32_t i = 0; result == SC_OK && i < script->expectation_count; i++) {
        result = judge(test, &script->expectations[i], &witnesses[i], error);
    }
    free(witnesses);
    return result == SC_OK && run_has_hashes(test->play) ? judge_hashes(test, error) : result;
}

static sc_result try_files(const cli_request *request, report *results, sc_error *error) {
    if (request->file_count == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "check needs a FILE; try `sconce check dungeon`");
    }
    sc_result result = SC_OK;
    for (int i = 0; result == SC_OK && i < request->file_count; i++) {
        trial test = {.request = request, .file = request->files[i], .results = results};
        result = cli_open(request, test.file, true, &test.play, error);
        if (result == SC_OK) {
            result = try_run(&test, error);
        }
        run_destroy(test.play);
    }
    return result;
}

static sc_result write_junit(const char *path, const report *results, sc_error *error) {
    file_draft draft;
    const sc_result result = file_begin(path, FILE_MAKE_FOLDERS, &draft, error);
    if (result != SC_OK) {
        return result;
    }
    report_put_junit(draft.stream, results);
    return file_commit(&draft, error);
}

static int check_main(const cli_request *request) {
    report results = {0};
    sc_error error;
    sc_result result = try_files(request, &results, &error);
    if (result == SC_OK) {
        report_put_tap(stdout, &results);
    }
    if (result == SC_OK && request->own[JUNIT]) {
        result = write_junit(request->own[JUNIT], &results, &error);
    }
    const int status = report_failures(&results) > 0 ? STATUS_DIFFERENT : STATUS_OK;
    report_release(&results);
    return result == SC_OK ? status : cli_fail(&error);
}

const cli_command CHECK_COMMAND = {
    .name = "check",
    .operands = "FILE...",
    .summary = "run each file's expectations and recorded hashes, and print TAP",
    .shared = TAKES_SET | TAKES_LEVEL | TAKES_IMPORT | TAKES_FILES,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .main = check_main,
};
