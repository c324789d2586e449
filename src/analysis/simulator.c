/* A saved state is runs of words that differ from the base. Each follows a word that holds how many
 * to skip and how many to copy, and a zero ends them. */
#include "analysis/simulator.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    RUN_BITS = 16,
    MAX_RUN = (1 << RUN_BITS) - 1
};

static void pack(const simulator_t *simulator, uint32_t *words) {
    const size_t size = sc_game_state_pack(&simulator->game->state, simulator->game->part, words);
    memset((char *)words + size, 0, simulator->words * sizeof *words - size);
}

void simulator_begin(simulator_t *simulator, const sc_game_state *base, sc_state_part part) {
    sc_game *game = simulator->game;
    sc_game_state_copy(&game->state, base);
    sc_game_refresh(game);
    game->part = part;
    simulator->words = (uint32_t)(sc_game_state_max_size(base->level, part) / sizeof(uint32_t) + 1);
    pack(simulator, simulator->base);
    simulator_mark(simulator);
}

void simulator_save(simulator_t *simulator, sc_array *saved) {
    const uint32_t *base = simulator->base;
    const uint32_t *now = simulator->scratch;
    const uint32_t end = simulator->words;
    if (!sc_array_reserve(saved, 2 * (size_t)end + 1, sizeof *now)) {
        return;
    }
    pack(simulator, simulator->scratch);
    uint32_t *out = (uint32_t *)saved->items + saved->count;
    for (uint32_t at = 0; at < end;) {
        uint32_t *header = out++;
        uint32_t same = 0;
        uint32_t other = 0;
        for (; at < end && same < MAX_RUN && now[at] == base[at]; at++) {
            same++;
        }
        for (; at < end && other < MAX_RUN && now[at] != base[at]; at++, other++) {
            *out++ = now[at];
        }
        *header = same << RUN_BITS | other;
    }
    *out++ = 0;
    saved->count = (uint32_t)(out - (uint32_t *)saved->items);
}

void simulator_load(simulator_t *simulator, const uint32_t *saved) {
    uint32_t *out = simulator->loaded;
    memcpy(out, simulator->base, simulator->words * sizeof *out);
    while (saved && *saved != 0) {
        const uint32_t other = *saved & MAX_RUN;
        out += *saved++ >> RUN_BITS;
        memcpy(out, saved, other * sizeof *out);
        out += other;
        saved += other;
    }
    simulator_rewind(simulator);
}

void simulator_rewind(simulator_t *simulator) {
    sc_game_state_unpack(&simulator->game->state, simulator->game->part, simulator->loaded);
}

void simulator_mark(simulator_t *simulator) {
    pack(simulator, simulator->loaded);
}

/* ---- The pool -------------------------------------------------------------------------------- */

sc_result simulator_pool_init(simulator_pool_t *pool, const sc_baked_level *level, uint32_t threads,
                              sc_error *error) {
    const size_t words = sc_game_state_max_size(level, SC_WHOLE_STATE) / sizeof(uint32_t) + 1;
    *pool =
        (simulator_pool_t){thread_pool_create(threads), calloc(threads, sizeof(simulator_t)), 0};
    sc_result result = pool->threads && pool->simulators ? SC_OK : SC_NO_MEMORY(error);
    while (result == SC_OK && pool->count < threads) {
        simulator_t *simulator = &pool->simulators[pool->count++];
        simulator->base = calloc(3 * words, sizeof(uint32_t));
        if (!simulator->base) {
            return SC_NO_MEMORY(error);
        }
        simulator->loaded = simulator->base + words;
        simulator->scratch = simulator->loaded + words;
        result = sc_game_open(level, SC_GAMEPLAY, &simulator->game, error);
    }
    return result;
}

void simulator_pool_release(simulator_pool_t *pool) {
    for (uint32_t i = 0; i < pool->count; i++) {
        sc_game_close(pool->simulators[i].game);
        free(pool->simulators[i].base);
    }
    free(pool->simulators);
    thread_pool_destroy(pool->threads);
}

typedef struct shared_tasks {
    simulator_t *simulators;
    simulator_task_fn *task;
    void *context;
    uint32_t count;
    atomic_uint next;
} shared_tasks_t;

static void take_tasks(void *context, uint32_t simulator) {
    shared_tasks_t *tasks = context;
    for (uint32_t i = tasks->next++; i < tasks->count; i = tasks->next++) {
        tasks->task(tasks->context, &tasks->simulators[simulator], i);
    }
}

void simulator_pool_run(simulator_pool_t *pool, simulator_task_fn *task, void *context,
                        uint32_t count) {
    shared_tasks_t tasks = {pool->simulators, task, context, count, 0};
    if (count > 1) {
        thread_pool_run(pool->threads, take_tasks, &tasks, pool->count);
    } else {
        take_tasks(&tasks, 0);
    }
}
