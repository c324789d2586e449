/* A bounded stack of the tails of input logs. */
#include "replay/undo.h"

#include <string.h>

enum {
    UNDO_BYTES = 16 << 20
};

static void drop_oldest(undo_stack_t *stack) {
    input_log_release(&stack->entries[0].rest);
    stack->count--;
    memmove(stack->entries, stack->entries + 1, stack->count * sizeof(undo_entry_t));
}

static void add_newest(undo_stack_t *stack, undo_entry_t entry) {
    if (stack->count == MAX_UNDO_ENTRIES) {
        drop_oldest(stack);
    }
    stack->entries[stack->count++] = entry;
    while (stack->count > 1 && undo_size(stack) > UNDO_BYTES) {
        drop_oldest(stack);
    }
}

static bool continues(const undo_entry_t *entry, const undo_entry_t *last) {
    return entry->param != NO_PARAM && entry->param == last->param && entry->fork == last->fork &&
           entry->tick == last->tick;
}

sc_result undo_push(undo_stack_t *stack, const input_log_t *input_log, undo_entry_t entry,
                    sc_error *error) {
    if (stack->count > 0 && continues(&entry, &stack->entries[stack->count - 1])) {
        return SC_OK;
    }
    entry.shared = input_log_index(input_log, entry.fork);
    const sc_result result = input_log_copy(&entry.rest, input_log, entry.shared, error);
    if (result != SC_OK) {
        return result;
    }
    add_newest(stack, entry);
    return SC_OK;
}

void undo_push_expectation(undo_stack_t *stack) {
    stack->wishes_pushed++;
    add_newest(stack, (undo_entry_t){.is_expectation = true, .param = NO_PARAM});
}

sc_result undo_rebuild(const undo_stack_t *stack, const input_log_t *input_log, input_log_t *old,
                       sc_error *error) {
    const undo_entry_t *newest = &stack->entries[stack->count - 1];
    sc_result result = input_log_copy(old, &newest->rest, newest->rest.inputs.count, error);
    if (result == SC_OK) {
        result = input_log_reserve(old, newest->shared + newest->rest.inputs.count, error);
    }
    if (result == SC_OK) {
        const sc_array *rest = &newest->rest.inputs;
        sc_array_append(&old->inputs, input_log->inputs.items, newest->shared,
                        sizeof(sc_operation));
        sc_array_append(&old->inputs, rest->items, rest->count, sizeof(sc_operation));
    }
    return result;
}

void undo_drop_newest(undo_stack_t *stack) {
    input_log_release(&stack->entries[--stack->count].rest);
}

void undo_clear(undo_stack_t *stack) {
    while (stack->count > 0) {
        undo_drop_newest(stack);
    }
}

size_t undo_size(const undo_stack_t *stack) {
    size_t size = 0;
    for (size_t i = 0; i < stack->count; i++) {
        size += stack->entries[i].rest.inputs.capacity * sizeof(sc_operation);
    }
    return size;
}
