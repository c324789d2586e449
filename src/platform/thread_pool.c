/* Helpers sleep between rounds. In a round, everyone takes the next task until none is left. */
#include "platform/thread_pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct thread_pool {
    pthread_mutex_t lock;
    pthread_cond_t begun, ended;
    uint64_t round;
    uint32_t busy; /* helpers that have yet to finish this round */
    bool leaving;

    thread_task_fn *task;
    void *context;
    uint32_t task_count;
    atomic_uint next_task;

    uint32_t helper_count;
    pthread_t helpers[];
};

static void run_tasks(thread_pool_t *team) {
    for (uint32_t i = team->next_task++; i < team->task_count; i = team->next_task++) {
        team->task(team->context, i);
    }
}

static void *worker_main(void *argument) {
    thread_pool_t *team = argument;
    uint64_t rounds_done = 0;
    pthread_mutex_lock(&team->lock);
    while (!team->leaving) {
        if (team->round == rounds_done) {
            pthread_cond_wait(&team->begun, &team->lock);
            continue;
        }
        pthread_mutex_unlock(&team->lock);
        run_tasks(team);
        pthread_mutex_lock(&team->lock);
        rounds_done++;
        team->busy--;
        pthread_cond_signal(&team->ended);
    }
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

thread_pool_t *thread_pool_create(uint32_t size) {
    thread_pool_t *team = calloc(1, sizeof *team + size * sizeof(pthread_t));
    if (team == NULL) {
        return NULL;
    }
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->begun, NULL);
    pthread_cond_init(&team->ended, NULL);
    /* If the system refuses a thread, fewer do the same work. */
    while (team->helper_count + 1 < size &&
           pthread_create(&team->helpers[team->helper_count], NULL, worker_main, team) == 0) {
        team->helper_count++;
    }
    return team;
}

void thread_pool_destroy(thread_pool_t *team) {
    if (team == NULL) {
        return;
    }
    pthread_mutex_lock(&team->lock);
    team->leaving = true;
    pthread_cond_broadcast(&team->begun);
    pthread_mutex_unlock(&team->lock);
    for (uint32_t i = 0; i < team->helper_count; i++) {
        pthread_join(team->helpers[i], NULL);
    }
    pthread_cond_destroy(&team->ended);
    pthread_cond_destroy(&team->begun);
    pthread_mutex_destroy(&team->lock);
    free(team);
}

void thread_pool_run(thread_pool_t *team, thread_task_fn *task, void *context, uint32_t count) {
    pthread_mutex_lock(&team->lock);
    team->task = task;
    team->context = context;
    team->task_count = count;
    team->next_task = 0;
    team->busy = team->helper_count;
    team->round++;
    pthread_cond_broadcast(&team->begun);
    pthread_mutex_unlock(&team->lock);

    run_tasks(team);

    pthread_mutex_lock(&team->lock);
    while (team->busy > 0) {
        pthread_cond_wait(&team->ended, &team->lock);
    }
    pthread_mutex_unlock(&team->lock);
}
