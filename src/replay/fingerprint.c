#include "replay/fingerprint.h"

#include <stdlib.h>

#include "base/hash.h"
#include "level/level_write.h"
#include "replay/compare.h"
#include "replay/replay_internal.h"

static ssize_t hash_written(void *cookie, const char *bytes, size_t size) {
    uint64_t *hash = cookie;
    *hash = sc_hash(*hash, bytes, size);
    return (ssize_t)size;
}

/* As a recording holds it: with its meshes, and without its comments. */
static sc_result hash_level(const level_t *level, uint64_t *hash, sc_error *error) {
    FILE *out = fopencookie(hash, "w", (cookie_io_functions_t){.write = hash_written});
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    const sc_result result = level_write_recording(
        out, level, &(level_scenario_t){.start_state = level->scenario.start_state}, error);
    fclose(out);
    return result;
}

static uint64_t hash_params(uint64_t hash, const sc_params *params) {
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const float value = sc_params_get(params, i);
        hash = sc_hash(hash, &value, sizeof value);
    }
    return hash;
}

/* By its members, since the rest of the union is not set. */
static uint64_t hash_input(uint64_t hash, const sc_operation *op) {
    const int32_t head[] = {op->tick, op->kind, op->actor};
    hash = sc_hash(hash, head, sizeof head);
    switch (op->kind) {
    case SC_OP_COMMAND:
        return sc_hash(hash, &op->command, sizeof op->command);
    case SC_OP_SET:
        return sc_hash(hash, &op->setting, sizeof op->setting);
    case SC_OP_AUTOPILOT:
        return hash;
    default: /* the largest, and as large as the other operations' members */
        return sc_hash(hash, &op->leaf, sizeof op->leaf);
    }
}

sc_result fingerprints_init(fingerprints_t *fingerprints, const replay_t *replay, sc_error *error) {
    const input_log_t *input_log = &replay->input_log;
    uint64_t hash = SC_SIMULATION_VERSION;
    const sc_result result = hash_level(replay_level(replay), &hash, error);
    if (result != SC_OK) {
        return result;
    }
    *fingerprints =
        (fingerprints_t){replay, calloc(input_log->inputs.count + 1, sizeof *fingerprints->hashes)};
    if (!fingerprints->hashes) {
        return SC_NO_MEMORY(error);
    }
    const setting_list_t versus = replay_versus(replay);
    hash = sc_hash(hash, versus.items, versus.count * sizeof *versus.items);
    fingerprints->hashes[0] = hash_params(hash, &input_log->start);
    for (size_t i = 0; i < input_log->inputs.count; i++) {
        fingerprints->hashes[i + 1] =
            hash_input(fingerprints->hashes[i], input_log_at(input_log, i));
    }
    return SC_OK;
}

void fingerprints_release(fingerprints_t *fingerprints) {
    free(fingerprints->hashes);
}

uint64_t fingerprint_at(const fingerprints_t *fingerprints, int32_t tick) {
    return fingerprints->hashes[input_log_index(&fingerprints->replay->input_log, tick + 1)];
}
