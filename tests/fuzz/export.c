/* Any bytes as an exported level. Their checksum is mended first, or few would get past it. */
#include <stdlib.h>
#include <string.h>

#include "base/codec.h"
#include "fuzz/exercise.h"

enum {
    TICKS = 20
};

static bool discard(void *user, const char *bytes, size_t size) {
    (void)user;
    return bytes != NULL && size > 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t checksum = 0;
    if (size < sizeof checksum) {
        return 0;
    }
    uint8_t *bytes = memcpy(malloc(size), data, size);
    checksum = sc_codec_checksum(bytes, size - sizeof checksum);
    memcpy(bytes + size - sizeof checksum, &checksum, sizeof checksum);
    sc_game *game = NULL;
    if (sc_game_load(bytes, size, &game, &(sc_error){0}) == SC_OK) {
        sc_game_record(game, discard, NULL, NULL);
        for (int32_t tick = 0; tick < TICKS; tick++) {
            const sc_command command = {1, 0.3f, .jump = tick == 5, .use = tick == 9};
            require(sc_game_step(game, &command, 1, NULL) == SC_OK, "a loaded game does not step");
        }
        sc_game_destroy(game);
    }
    free(bytes);
    return 0;
}
