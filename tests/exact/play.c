/* Usage: play LEVEL [RECORDING]
 * Plays an exported level with seeded commands, and prints the hash and the lens as it goes.
 * play.mjs does the same through the ES module. */
#include <inttypes.h>
#include <sconce.h>
#include <stdio.h>

#ifdef FLUSH_TO_ZERO
#include <xmmintrin.h>
#endif

static uint32_t next(uint32_t *seed, uint32_t limit) {
    *seed = *seed * 1664525U + 1013904223U;
    return (*seed >> 8) % limit;
}

static sc_command choose(uint32_t *seed) {
    sc_command command = {.move_x = (float)next(seed, 9) / 4 - 1};
    command.move_z = (float)next(seed, 9) / 4 - 1;
    command.jump = next(seed, 3) == 0;
    command.attack = next(seed, 5) == 0;
    command.use = next(seed, 2) == 0;
    command.crouch = next(seed, 6) == 0;
    command.dash = next(seed, 6) == 0;
    command.throw_stone = next(seed, 8) == 0;
    return command;
}

static bool put(void *file, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static void play(sc_game *game) {
    uint32_t seed = 1;
    sc_command command = {.move_x = 0};
    for (int32_t tick = 1; tick <= 3600; tick++) {
        if (tick % 20 == 1) {
            /* It rests for 15 s on the way, for speeds to decay as far as they can. */
            command = tick > 1200 && tick < 2100 ? (sc_command){.move_x = 0} : choose(&seed);
        }
        sc_actor_report hero;
        sc_game_step(game, &command, 1, NULL);
        sc_game_actor(game, SC_HERO, &hero, NULL);
        printf("%016" PRIx64 " %ld\n", sc_game_hash(game), (long)(hero.shot.lens.x * 0x1p20));
    }
}

int main(int argc, char **argv) {
#ifdef FLUSH_TO_ZERO
    _mm_setcsr(_mm_getcsr() | 0x8040); /* as many engines do, and -ffast-math at link time */
#endif
    static char bytes[1 << 22];
    FILE *level = argc > 1 ? fopen(argv[1], "rb") : NULL;
    FILE *recording = argc > 2 ? fopen(argv[2], "wb") : NULL;
    const size_t size = level ? fread(bytes, 1, sizeof bytes, level) : 0;
    sc_game *game = NULL;
    sc_error error;
    if (sc_game_load(bytes, size, &game, &error) ||
        (recording && sc_game_record(game, put, recording, &error))) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    play(game);
    const bool failed = recording && (sc_game_end_recording(game, NULL) || fclose(recording));
    sc_game_destroy(game);
    return failed;
}
