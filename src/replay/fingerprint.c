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
static sc_result hash_level(const level_t *place, uint64_t *hash, sc_error *error) {
    FILE *out = fopencookie(hash, "w", (cookie_io_functions_t){.write = hash_written});
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    const sc_result result = level_write_recording(out, place, &(level_scenario_t){0}, error);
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

static uint64_t hash_input(uint64_t hash, const level_input_t *input) {
    const int32_t head[] = {input->tick, (int32_t)input->kind};
    hash = sc_hash(hash, head, sizeof head);
    switch (input->kind) {
    case LEVEL_INPUT_COMMAND:
        return sc_hash(hash, &input->command, sizeof input->command);
    case LEVEL_INPUT_SETTING:
        return sc_hash(hash, &input->setting, sizeof input->setting);
    case LEVEL_INPUT_PLACE:
        return sc_hash(hash, &input->place, sizeof input->place);
    case LEVEL_INPUT_AUTOPILOT:
        break;
    }
    return hash;
}

sc_result fingerprints_init(fingerprints_t *prints, const replay_t *play, sc_error *error) {
    const input_log_t *reel = &play->tape;
    uint64_t hash = SC_SIMULATION_VERSION;
    const sc_result result = hash_level(replay_level(play), &hash, error);
    if (result != SC_OK) {
        return result;
    }
    *prints = (fingerprints_t){play, calloc(reel->count + 1, sizeof *prints->hashes)};
    if (!prints->hashes) {
        return SC_NO_MEMORY(error);
    }
    const setting_list_t versus = replay_versus(play);
    hash = sc_hash(hash, versus.items, versus.count * sizeof *versus.items);
    prints->hashes[0] = hash_params(hash, &reel->start);
    for (size_t i = 0; i < reel->count; i++) {
        prints->hashes[i + 1] = hash_input(prints->hashes[i], &reel->inputs[i]);
    }
    return SC_OK;
}

void fingerprints_release(fingerprints_t *prints) {
    free(prints->hashes);
}

uint64_t fingerprint_at(const fingerprints_t *prints, int32_t tick) {
    return prints->hashes[input_log_index(&prints->play->tape, tick + 1)];
}
