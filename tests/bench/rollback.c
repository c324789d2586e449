/* A tick's time over that of a save and of a restore, through the public calls. Eight guards patrol
 * a bare floor and the hero stands far off, which is about the cheapest tick that they can have.
 * The game has the default room for heroes, guards and solids. */
#include <math.h>
#include <stdio.h>

#include "bench/timing.h"
#include "sconce.h"

enum {
    GUARDS = 8,
    CALLS = 2000,
    ROUNDS = 21
};

typedef enum call {
    STEP,
    SAVE,
    RESTORE,
    KINDS_OF_CALL
} call_t;

static sc_game *make_game(void) {
    static const float GROUND[] = {-90, 0, -90, 0, 0, 90, 90, 0, -90};
    sc_point patrols[GUARDS][2];
    sc_guard_def guards[GUARDS];
    for (int32_t i = 0; i < GUARDS; i++) {
        patrols[i][0] = (sc_point){2 * i, 0, -10};
        patrols[i][1] = (sc_point){2 * i, 0, 10};
        guards[i] = (sc_guard_def){patrols[i][0], .patrol = patrols[i], .patrol_count = 2};
    }
    const sc_game_def def = {{0, 0, -60},
                             .solid_count = 1,
                             .solids = &(sc_solid){GROUND, .triangle_count = 1},
                             .guard_count = GUARDS,
                             .guards = guards};
    sc_game *game = NULL;
    return sc_game_create(&def, NULL, &game, NULL) == SC_OK ? game : NULL;
}

static double time_calls(sc_game *game, call_t call, void *state, size_t size) {
    const double start = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    for (int32_t i = 0; i < CALLS; i++) {
        const sc_result result = call == STEP   ? sc_game_step(game, NULL, 0, NULL)
                                 : call == SAVE ? sc_game_save(game, state, size, NULL, NULL)
                                                : sc_game_restore(game, state, size, NULL);
        if (result != SC_OK) {
            abort();
        }
    }
    return (clock_seconds(CLOCK_THREAD_CPUTIME_ID) - start) / CALLS;
}

int main(void) {
    sc_game *game = make_game();
    const size_t size = sc_game_state_size(game);
    void *state = malloc(size + 1);
    double times[KINDS_OF_CALL][ROUNDS];
    for (int32_t round = 0; round < ROUNDS; round++) {
        for (call_t call = STEP; call < KINDS_OF_CALL; call++) {
            times[call][round] = time_calls(game, call, state, size);
        }
    }
    const double step = median(times[STEP], ROUNDS);
    const double save = median(times[SAVE], ROUNDS);
    const double restore = median(times[RESTORE], ROUNDS);
    printf("With %d guards: a tick %.2f us, a save %.2f us, a restore %.2f us\n", GUARDS,
           step * 1e6, save * 1e6, restore * 1e6);
    printf("ratio rollback %.2f\n", step / fmax(save, restore));
    free(state);
    sc_game_destroy(game);
    return 0;
}
