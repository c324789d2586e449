/* Any text as a condition. One that parses must name only fields that exist. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const GUARDS[] = {"grik", "snor", "vex"};
    const sc_field_scope scope = {GUARDS, .guard_count = COUNT_OF(GUARDS), .hero_count = 1,
                                  .has_self = true};
    char *text = strndup((const char *)data, size);
    sc_condition condition;
    if (sc_condition_parse(text, &scope, &condition, &(sc_error){0}) == SC_OK) {
        require(condition.count >= 1 && condition.count <= SC_MAX_CLAUSES, text);
        for (uint32_t i = 0; i < condition.count; i++) {
            const sc_clause *clause = &condition.clauses[i];
            const sc_field_info *info = sc_field_describe(clause->field);
            require(clause->field.index < (clause->field.group == SC_GROUP_GUARD
                                               ? (int32_t)scope.guard_count
                                               : SC_MAX_HEROES) &&
                        isfinite(clause->value),
                    text);
            require(!info->names || clause->value < info->name_count, text);
        }
    }
    free(text);
    return 0;
}
