/* Inside and outside along a vertical line. Meshes may be open, overlap or lack hidden faces. */
#include "tui/views/vertical_probe.h"

#include <string.h>

#define SAME_HEIGHT 0.002f
#define UPRIGHT_NORMAL_Y 0.01f
#define EDGE_SLACK 1e-5f /* of a triangle's size, so that no line slips between two */

typedef struct probe_query {
    vertical_probe_t *probe;
    const sc_query_world *query_world;
    sc_vec3 at;
} probe_query_t;

static float turn(sc_vec3 from, sc_vec3 a, sc_vec3 b) {
    return (a.x - from.x) * (b.z - from.z) - (a.z - from.z) * (b.x - from.x);
}

/* Where two faces meet, the floor counts as the upper, since that is the one that is seen. */
static float rank(const probe_hit_t *face) {
    return face->faces_up ? face->y + SAME_HEIGHT : face->y;
}

static void drop_farthest(vertical_probe_t *probe, float y) {
    probe->count--;
    if (y - probe->hits[0].y > probe->hits[probe->count].y - y) {
        memmove(probe->hits, probe->hits + 1, (size_t)probe->count * sizeof(probe_hit_t));
    }
}

static bool note_crossing(void *context, uint32_t index, const sc_triangle *face) {
    const probe_query_t *query = context;
    const float whole = turn(face->a, face->b, face->c);
    if (fabsf(face->normal.y) < UPRIGHT_NORMAL_Y || whole == 0) {
        return true;
    }
    const float b = turn(face->a, query->at, face->c) / whole;
    const float c = turn(face->a, face->b, query->at) / whole;
    if (b < -EDGE_SLACK || c < -EDGE_SLACK || b + c > 1 + EDGE_SLACK) {
        return true;
    }
    const probe_hit_t met = {face->a.y + b * (face->b.y - face->a.y) + c * (face->c.y - face->a.y),
                             index, sc_query_solid(query->query_world, index), face->normal.y > 0};
    vertical_probe_t *probe = query->probe;
    int32_t place = probe->count++;
    for (; place > 0 && rank(&probe->hits[place - 1]) > rank(&met); place--) {
        probe->hits[place] = probe->hits[place - 1];
    }
    probe->hits[place] = met;
    if (probe->count == MAX_PROBE_HITS) {
        drop_farthest(probe, query->at.y);
    }
    return true;
}

void vertical_probe_cast(vertical_probe_t *probe, const sc_query_world *query_world, sc_vec3 at) {
    probe->count = 0;
    sc_visit_box(query_world,
                 (sc_aabb){vec_add_y(at, -SC_MAX_WORLD_WIDTH), vec_add_y(at, SC_MAX_WORLD_WIDTH)},
                 note_crossing, &(probe_query_t){probe, query_world, at});
}

/* The underside that belongs to a top: the next one down in the same solid. */
static const probe_hit_t *underside(const vertical_probe_t *probe, int32_t top) {
    const probe_hit_t *lid = &probe->hits[top];
    for (int32_t i = top - 1; i >= 0; i--) {
        const probe_hit_t *face = &probe->hits[i];
        if (!face->faces_up && face->solid == lid->solid && face->y < lid->y - SAME_HEIGHT) {
            return face;
        }
    }
    return NULL;
}

const probe_hit_t *vertical_probe_top(const vertical_probe_t *probe, float y) {
    for (int32_t i = 0; i < probe->count; i++) {
        if (probe->hits[i].y > y && probe->hits[i].faces_up) {
            /* A top with no underside is solid only if there is no floor for it to roof. */
            const probe_hit_t *bottom = underside(probe, i);
            if (bottom ? bottom->y <= y : probe->hits[0].y > y) {
                return &probe->hits[i];
            }
        }
    }
    return NULL;
}

const probe_hit_t *vertical_probe_floor(const vertical_probe_t *probe, float y) {
    for (int32_t i = probe->count - 1; i >= 0; i--) {
        if (probe->hits[i].y <= y) {
            return &probe->hits[i];
        }
    }
    return NULL;
}
