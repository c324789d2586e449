/* Everything that a vertical line passes through. Maps and sections of any mesh are made of these.
 */
#ifndef TUI_VIEWS_VERTICAL_PROBE_H
#define TUI_VIEWS_VERTICAL_PROBE_H

#include "collision/world.h"

enum {
    MAX_PROBE_HITS = 48
};

typedef struct probe_hit {
    float y;
    uint32_t triangle;
    int32_t solid;
    bool faces_up;
} probe_hit_t;

/* Lowest first. A full one keeps those nearest the height at which it was taken. */
typedef struct vertical_probe {
    probe_hit_t hits[MAX_PROBE_HITS];
    int32_t count;
} vertical_probe_t;

void vertical_probe_cast(vertical_probe_t *probe, const sc_query_world *query_world, sc_vec3 at);

/* The top of the solid that this height is inside, or NULL if it is in the open. */
const probe_hit_t *vertical_probe_top(const vertical_probe_t *probe, float y);

/* The first surface under this height, or NULL. */
const probe_hit_t *vertical_probe_floor(const vertical_probe_t *probe, float y);

#endif
