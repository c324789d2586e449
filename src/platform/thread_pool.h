/* Threads that share out numbered tasks. */
#ifndef PLATFORM_THREAD_POOL_H
#define PLATFORM_THREAD_POOL_H

#include "sconce.h"

typedef struct crew crew;
typedef void crew_task(void *context, uint32_t index);

/* The caller is one of the `size`. Returns NULL if memory has run out. */
crew *crew_create(uint32_t size);
void crew_destroy(crew *team);

/* Runs task 0 to count - 1, in any order, and returns when all are done. */
void crew_run(crew *team, crew_task *task, void *context, uint32_t count);

#endif
