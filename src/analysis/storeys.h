/* An audit's cells as seen from above: which lie near a place, and which storey each is on. */
#ifndef ANALYSIS_STOREYS_H
#define ANALYSIS_STOREYS_H

#include "analysis/audit.h"

/* The cells by the square that they stand in. It points into the report. */
typedef struct cell_columns {
    const audit_cell_t *cells;
    sc_aabb bounds;
    float pitch;
    int32_t width, depth;
    int32_t *lowest; /* in each square, row after row; -1 for none */
    int32_t *above;  /* the next one up from each cell; -1 for none */
} cell_columns_t;

/* Release them even after a failure. */
sc_result cell_columns_init(cell_columns_t *columns, const audit_report_t *report, sc_error *error);
void cell_columns_release(cell_columns_t *columns);

/* Heights from `low`, up to but not including `high`. */
typedef sc_range storey_t;

static inline bool storey_holds(storey_t storey, float y) {
    return y >= storey.low && y < storey.high;
}

/* A point on a floor, and how much that floor may rise or fall for each metre from there. */
typedef struct reach_query {
    sc_vec3 at;
    float gradient;
    float radius;          /* of the hero, whose foot keeps that far from a wall */
    const sc_world *world; /* a cell behind one of its walls does not count */
} reach_query_t;

/* What the cells round a point on one floor say of it. */
typedef struct reach_sample {
    const audit_cell_t *nearest; /* NULL if it was not reached */
    float distance;              /* to that, on the level */
    float heat;                  /* blended between them */
    bool is_by_edge;             /* one of them is on the edge of a fall, perhaps hanging over it */
} reach_sample_t;

reach_sample_t reach_sample(const cell_columns_t *columns, const reach_query_t *query);

enum {
    MAX_STOREYS = 6
};

/* Cuts at the heights that best part the cells that have a floor between them, so a level with no
 * floor above another has one storey, however hilly. They come lowest first, and together hold
 * every height. Gives how many. */
uint32_t storeys_find(const cell_columns_t *columns, const sc_world *world,
                      storey_t storeys[MAX_STOREYS]);

#endif
