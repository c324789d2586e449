/* A bounded stack of tapes' ends. */
#include "replay/undo.h"

#include <string.h>

enum {
    UNDO_BYTES = 16 << 20
};

static void drop_oldest(undo_stack_t *stack) {
    input_log_release(&stack->branches[0].rest);
    stack->count--;
    memmove(stack->branches, stack->branches + 1, stack->count * sizeof(undo_entry_t));
}

static void add_newest(undo_stack_t *stack, undo_entry_t where) {
    if (stack->count == MAX_UNDO_ENTRIES) {
        drop_oldest(stack);
    }
    stack->branches[stack->count++] = where;
    while (stack->count > 1 && undo_size(stack) > UNDO_BYTES) {
        drop_oldest(stack);
    }
}

static bool continues(const undo_entry_t *where, const undo_entry_t *last) {
    return where->param != NO_PARAM && where->param == last->param && where->fork == last->fork &&
           where->tick == last->tick;
}

sc_result undo_push(undo_stack_t *stack, const input_log_t *reel, undo_entry_t where,
                    sc_error *error) {
    if (stack->count > 0 && continues(&where, &stack->branches[stack->count - 1])) {
        return SC_OK;
    }
    where.shared = input_log_index(reel, where.fork);
    const sc_result result = input_log_copy(&where.rest, reel, where.shared, error);
    if (result != SC_OK) {
        return result;
    }
    add_newest(stack, where);
    return SC_OK;
}

void undo_push_expectation(undo_stack_t *stack) {
    stack->wishes_pushed++;
    add_newest(stack, (undo_entry_t){.is_wish = true, .param = NO_PARAM});
}

sc_result undo_rebuild(const undo_stack_t *stack, const input_log_t *reel, input_log_t *old,
                       sc_error *error) {
    const undo_entry_t *newest = &stack->branches[stack->count - 1];
    sc_result result = input_log_copy(old, &newest->rest, newest->rest.count, error);
    if (result == SC_OK) {
        result = input_log_reserve(old, newest->shared + newest->rest.count, error);
    }
    for (size_t i = 0; result == SC_OK && i < newest->shared + newest->rest.count; i++) {
        old->inputs[old->count++] =
            i < newest->shared ? reel->inputs[i] : newest->rest.inputs[i - newest->shared];
    }
    return result;
}

void undo_drop_newest(undo_stack_t *stack) {
    input_log_release(&stack->branches[--stack->count].rest);
}

void undo_clear(undo_stack_t *stack) {
    while (stack->count > 0) {
        undo_drop_newest(stack);
    }
}

size_t undo_size(const undo_stack_t *stack) {
    size_t size = 0;
    for (size_t i = 0; i < stack->count; i++) {
        size += stack->branches[i].rest.capacity * sizeof(level_input_t);
    }
    return size;
}
