/* One storey from above, as an architect cuts it, with its floors coloured by an audit. */
#ifndef EXPORT_FLOOR_PLAN_H
#define EXPORT_FLOOR_PLAN_H

#include "analysis/storeys.h"
#include "export/figure.h"

enum {
    PLAN_WALL = 0x4b4666,
    PLAN_WALL_EDGE = 0xc9c4e0,
    PLAN_UNREACHED = 0x33343f,
    PLAN_ELSEWHERE = 0x1c2636, /* a floor at the height of no storey, or of another */
    PLAN_REACH_LOW = 0x1d5f70,
    PLAN_REACH_HIGH = 0x4fb3ab
};

/* The chart's x is the level's, and its y the level's z, both in the file's own coordinates. */
typedef struct floor_plan {
    chart_t chart;
    const level_t *level;
    const cell_columns_t *columns;
    storey_t storey;
    sc_range heights;     /* of the storey's cells */
    float radius, height; /* of the hero */
} floor_plan_t;

vec2_t floor_plan_at(const floor_plan_t *plan, sc_vec3 place);

/* Solids that can move are left out. */
sc_result floor_plan_draw(const floor_plan_t *plan, sc_error *error);

/* Fills a box as a trap's floor is filled, or a deadly one. */
void floor_plan_hatch(const hud_t *hud, rect_t box, bool is_deadly);

#endif
