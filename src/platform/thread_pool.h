/* A thread pool that runs numbered tasks in parallel. */
#ifndef PLATFORM_THREAD_POOL_H
#define PLATFORM_THREAD_POOL_H

#include "sconce.h"

enum {
    THREAD_POOL_MAX = 256
};

/* How many this process may use. */
uint32_t thread_pool_cores(void);

typedef struct thread_pool thread_pool_t;
typedef void thread_task_fn(void *context, uint32_t index);

/* The caller is one of the `size`. Returns NULL if memory has run out. */
thread_pool_t *thread_pool_create(uint32_t size);
void thread_pool_destroy(thread_pool_t *pool);

/* Runs task 0 to count - 1, in any order, and returns when all are done. */
void thread_pool_run(thread_pool_t *pool, thread_task_fn *task, void *context, uint32_t count);

#endif
