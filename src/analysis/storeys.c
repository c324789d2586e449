#include "analysis/storeys.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "collision/cast.h"

#define SAME_FLOOR 0.35f     /* metres: a stair, or a foot that hangs over an edge */
#define KNEE 0.45f           /* metres: over a stair, and under a vent's roof */
#define MIN_HIDDEN 0.015f    /* of the cells: fewer do not earn a storey */
#define MIN_HIDDEN_AREA 3.0f /* square metres, likewise */

enum {
    MAX_SIDE = 2048, /* squares */
    HEIGHTS = 1024   /* at which a cut is tried */
};

/* ---- Columns --------------------------------------------------------------------------------- */

static int32_t square_of(const cell_columns_t *columns, float offset) {
    return (int32_t)floorf(offset / columns->pitch);
}

static void insert(cell_columns_t *columns, int32_t cell) {
    const sc_vec3 offset = vec_sub(columns->cells[cell].foot, columns->bounds.low);
    const int32_t row = square_of(columns, offset.z);
    int32_t *link = &columns->lowest[row * columns->width + square_of(columns, offset.x)];
    while (*link >= 0 && columns->cells[*link].foot.y < columns->cells[cell].foot.y) {
        link = &columns->above[*link];
    }
    columns->above[cell] = *link;
    *link = cell;
}

sc_result cell_columns_init(cell_columns_t *columns, const audit_report_t *report,
                            sc_error *error) {
    *columns = (cell_columns_t){.cells = report->cells};
    for (uint32_t i = 0; i < report->cell_count; i++) {
        const sc_aabb spot = aabb_around(report->cells[i].foot, 0);
        columns->bounds = i > 0 ? aabb_union(columns->bounds, spot) : spot;
    }
    const sc_vec3 size = vec_sub(columns->bounds.high, columns->bounds.low);
    columns->pitch = maxf(report->cell, maxf(size.x, size.z) / MAX_SIDE);
    columns->width = square_of(columns, size.x) + 1;
    columns->depth = square_of(columns, size.z) + 1;
    const size_t bytes = (size_t)columns->width * (size_t)columns->depth * sizeof(int32_t);
    columns->lowest = malloc(bytes);
    columns->above = calloc((size_t)report->cell_count + 1, sizeof(int32_t));
    if (!columns->lowest || !columns->above) {
        return SC_NO_MEMORY(error);
    }
    memset(columns->lowest, -1, bytes);
    for (uint32_t i = 0; i < report->cell_count; i++) {
        insert(columns, (int32_t)i);
    }
    return SC_OK;
}

void cell_columns_release(cell_columns_t *columns) {
    free(columns->lowest);
    free(columns->above);
}

/* A cell's foot may be anywhere in it, so a point between two can be a whole cell from each. Those
 * that are no farther than `beyond` are passed over. */
static reach_sample_t sample_beyond(const cell_columns_t *columns, const reach_query_t *query,
                                    float beyond) {
    const float reach = columns->pitch + query->radius;
    const sc_vec3 offset = vec_sub(query->at, columns->bounds.low);
    const int32_t left = maxi(square_of(columns, offset.x - reach), 0);
    const int32_t right = mini(square_of(columns, offset.x + reach), columns->width - 1);
    const int32_t last = mini(square_of(columns, offset.z + reach), columns->depth - 1);
    reach_sample_t sample = {.distance = reach};
    float weights = 0;
    for (int32_t z = maxi(square_of(columns, offset.z - reach), 0); z <= last; z++) {
        for (int32_t x = left; x <= right; x++) {
            for (int32_t i = columns->lowest[z * columns->width + x]; i >= 0;
                 i = columns->above[i]) {
                const audit_cell_t *cell = &columns->cells[i];
                const float distance = vec_xz_distance(cell->foot, query->at);
                if (distance >= reach || distance <= beyond ||
                    fabsf(cell->foot.y - query->at.y) > SAME_FLOOR + distance * query->gradient) {
                    continue;
                }
                const float weight = (reach - distance) * (reach - distance);
                weights += weight;
                sample.heat += weight * cell->heat;
                sample.is_by_edge |= cell->is_edge;
                if (distance < sample.distance) {
                    sample.nearest = cell;
                    sample.distance = distance;
                }
            }
        }
    }
    sample.heat = weights > 0 ? sample.heat / weights : 0;
    return sample;
}

reach_sample_t reach_sample(const cell_columns_t *columns, const reach_query_t *query) {
    const sc_query_world world = {.world = query->world};
    reach_sample_t sample = sample_beyond(columns, query, -1);
    sc_hit wall;
    while (sample.nearest && sample.distance > query->radius &&
           sc_cast_ray(&world, vec_add_y(sample.nearest->foot, KNEE), vec_add_y(query->at, KNEE),
                       &wall)) {
        sample = sample_beyond(columns, query, sample.distance);
    }
    return sample;
}

/* ---- Storeys --------------------------------------------------------------------------------- */

/* What a cut would do at each of the heights. */
typedef struct cut_scores {
    float low, step;
    int32_t parted[HEIGHTS + 1]; /* cells from one that is over them, and still on their storey */
    int32_t cells[HEIGHTS + 1];  /* that are at about that height */
    int32_t cell_count;
} cut_scores_t;

static int32_t height_index(const cut_scores_t *scores, float y) {
    return clampi((int32_t)((y - scores->low) / scores->step), 0, HEIGHTS - 1);
}

static bool is_parted(const storey_t *storeys, uint32_t count, float low, float high) {
    for (uint32_t i = 0; i < count; i++) {
        if (storey_holds(storeys[i], low)) {
            return !storey_holds(storeys[i], high);
        }
    }
    return true;
}

/* A foot that hangs over a wall's edge shares a square with the floor, and hides none of it. */
static bool is_covered(const sc_world *world, sc_vec3 foot, float by) {
    sc_hit hit;
    return by - foot.y > 2 * SAME_FLOOR &&
           sc_cast_ray(&(sc_query_world){.world = world}, vec_add_y(foot, SAME_FLOOR),
                       vec3(foot.x, by + SAME_FLOOR, foot.z), &hit);
}

static void score_cuts(const cell_columns_t *columns, const sc_world *world,
                       const storey_t *storeys, uint32_t count, cut_scores_t *scores) {
    *scores = (cut_scores_t){.low = columns->bounds.low.y,
                             .step = maxf(columns->bounds.high.y - columns->bounds.low.y, 1) /
                                     (HEIGHTS - 1)};
    for (int32_t square = 0; square < columns->width * columns->depth; square++) {
        for (int32_t i = columns->lowest[square]; i >= 0; i = columns->above[i]) {
            const float low = columns->cells[i].foot.y;
            const float high =
                columns->above[i] >= 0 ? columns->cells[columns->above[i]].foot.y : low;
            scores->cells[height_index(scores, low)]++;
            scores->cell_count++;
            if (!is_parted(storeys, count, low, high) &&
                is_covered(world, columns->cells[i].foot, high)) {
                scores->parted[height_index(scores, low) + 1]++;
                scores->parted[height_index(scores, high) + 1]--;
            }
        }
    }
    for (int32_t i = 1; i <= HEIGHTS; i++) {
        scores->parted[i] += scores->parted[i - 1];
    }
}

/* Of those that part about the most, the highest that runs through no floor: so stairs go with the
 * storey that they rise from. */
static int32_t best_cut(const cut_scores_t *scores) {
    const int32_t margin = (int32_t)(SAME_FLOOR / scores->step) + 1;
    int32_t best = 0;
    int32_t best_score = 0;
    for (int32_t i = 1; i < HEIGHTS; i++) {
        int32_t score = 8 * scores->parted[i];
        for (int32_t near = maxi(i - margin, 0); near < mini(i + margin, HEIGHTS); near++) {
            score -= mini(scores->cells[near], scores->parted[i]) / 2;
        }
        if (score > 0 && score >= best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

uint32_t storeys_find(const cell_columns_t *columns, const sc_world *world,
                      storey_t storeys[MAX_STOREYS]) {
    uint32_t count = 1;
    storeys[0] = (storey_t){-INFINITY, INFINITY};
    for (; count < MAX_STOREYS; count++) {
        cut_scores_t scores;
        score_cuts(columns, world, storeys, count, &scores);
        const int32_t cut = best_cut(&scores);
        const float parted = (float)scores.parted[cut];
        if (parted < MIN_HIDDEN * (float)scores.cell_count ||
            parted * columns->pitch * columns->pitch < MIN_HIDDEN_AREA) {
            break;
        }
        const float y = scores.low + (float)cut * scores.step;
        uint32_t place = count;
        for (; storeys[place - 1].low > y; place--) {
            storeys[place] = storeys[place - 1];
        }
        storeys[place] = (storey_t){y, storeys[place - 1].high};
        storeys[place - 1].high = y;
    }
    return count;
}
