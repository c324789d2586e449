/* Workers sleep between rounds. In a round, everyone takes the next task until none is left. */
#include "platform/thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

struct thread_pool {
    pthread_mutex_t lock;
    pthread_cond_t begun, ended;
    uint64_t round;
    uint32_t busy; /* workers that have yet to finish this round */
    bool stopping;

    thread_task_fn *task;
    void *context;
    uint32_t task_count;
    atomic_uint next_task;

    uint32_t worker_count;
    pthread_t workers[];
};

static void run_tasks(thread_pool_t *pool) {
    for (uint32_t i = pool->next_task++; i < pool->task_count; i = pool->next_task++) {
        pool->task(pool->context, i);
    }
}

static void *worker_main(void *argument) {
    thread_pool_t *pool = argument;
    uint64_t rounds_done = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->round == rounds_done) {
            pthread_cond_wait(&pool->begun, &pool->lock);
            continue;
        }
        pthread_mutex_unlock(&pool->lock);
        run_tasks(pool);
        pthread_mutex_lock(&pool->lock);
        rounds_done++;
        pool->busy--;
        pthread_cond_signal(&pool->ended);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

thread_pool_t *thread_pool_create(uint32_t size) {
    thread_pool_t *pool = calloc(1, sizeof *pool + size * sizeof(pthread_t));
    if (pool == NULL) {
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->begun, NULL);
    pthread_cond_init(&pool->ended, NULL);
    /* If the system refuses a thread, fewer do the same work. */
    while (pool->worker_count + 1 < size &&
           pthread_create(&pool->workers[pool->worker_count], NULL, worker_main, pool) == 0) {
        pool->worker_count++;
    }
    return pool;
}

void thread_pool_destroy(thread_pool_t *pool) {
    if (pool == NULL) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->begun);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->worker_count; i++) {
        pthread_join(pool->workers[i], NULL);
    }
    pthread_cond_destroy(&pool->ended);
    pthread_cond_destroy(&pool->begun);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void thread_pool_run(thread_pool_t *pool, thread_task_fn *task, void *context, uint32_t count) {
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->task_count = count;
    pool->next_task = 0;
    pool->busy = pool->worker_count;
    pool->round++;
    pthread_cond_broadcast(&pool->begun);
    pthread_mutex_unlock(&pool->lock);

    run_tasks(pool);

    pthread_mutex_lock(&pool->lock);
    while (pool->busy > 0) {
        pthread_cond_wait(&pool->ended, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

uint32_t thread_pool_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}
