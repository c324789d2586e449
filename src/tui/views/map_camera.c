/* Choosing the top view's scale, and following the hero. */
#include "tui/views/map_camera.h"

/* Metres a sample. */
static const float SCALES[] = {0.05f,    0.0625f, 0.1f,  0.125f, 1.0f / 6, 0.2f, 0.25f,
                               1.0f / 3, 0.4f,    0.45f, 0.5f,   0.75f,    1,    2,
                               4,        8,       16,    32,     64,       160};

#define MIN_FIT_SCALE 0.1f
#define MAX_FIT_SCALE 0.45f
#define FIT_SLACK 0.999f
#define FOLLOWED_METRES 13.0f /* from top to bottom, in a level too large to be shown whole */
#define VAST_METRES 60.0f /* each way: such a level has halls that a nearer view would not span */
#define VAST_FOLLOWED_METRES 21.0f
#define OFF_THE_EDGES 0.01f /* of a sample: levels put their edges at round numbers */

static int32_t first_scale_over(float metres) {
    int32_t index = 0;
    while (index + 1 < (int32_t)COUNT_OF(SCALES) && SCALES[index] < metres * FIT_SLACK) {
        index++;
    }
    return index;
}

static int32_t usual_scale(const pane_t *pane, sc_aabb bounds) {
    const sc_vec3 size = vec_sub(bounds.high, bounds.low);
    const float samples_down = 2 * (float)pane->height;
    const float fit = maxf(size.x / (float)pane->width, size.z / samples_down);
    if (minf(size.x, size.z) > VAST_METRES) {
        return first_scale_over(clampf(VAST_FOLLOWED_METRES / samples_down, 0.25f, 0.75f));
    }
    const float usual = fit * FIT_SLACK <= MAX_FIT_SCALE
                            ? maxf(fit, MIN_FIT_SCALE)
                            : clampf(FOLLOWED_METRES / samples_down, 0.25f, 0.4f);
    return first_scale_over(usual);
}

/* One axis, in samples. */
typedef struct map_axis {
    double low, high, hero;
    int32_t size;
} map_axis_t;

static int32_t centred(double middle, int32_t size) {
    return (int32_t)floor(middle - size / 2.0 + 0.5);
}

static int32_t follow(map_axis_t axis, const int32_t *before) {
    const bool within = axis.hero >= axis.low && axis.hero <= axis.high;
    if (within && (axis.high - axis.low) * (double)FIT_SLACK <= axis.size) {
        return centred((axis.low + axis.high) / 2, axis.size);
    }
    if (before && fabs(axis.hero - *before - axis.size / 2.0) < axis.size * 0.28) {
        return *before;
    }
    const int32_t start = centred(axis.hero, axis.size);
    return within ? clampi(start, (int32_t)floor(axis.low), (int32_t)ceil(axis.high) - axis.size)
                  : start;
}

map_camera_t map_camera_follow(const map_camera_t *before, const pane_t *pane,
                               const pan_zoom_t *pan_zoom, const sc_world *world, sc_vec3 hero) {
    const sc_aabb bounds = sc_world_bounds(world);
    map_camera_t camera = {.columns = pane->width, .rows = pane->height};
    camera.usual = usual_scale(pane, bounds);
    camera.scale = SCALES[clampi(camera.usual - pan_zoom->zoom, 0, (int32_t)COUNT_OF(SCALES) - 1)];

    const double scale = (double)camera.scale;
    const sc_point low = sc_world_point(world, bounds.low);
    const sc_point high = sc_world_point(world, bounds.high);
    const sc_point at = sc_world_point(world, pan_zoom->panned ? pan_zoom->centre : hero);
    if (pan_zoom->panned) {
        camera.left = centred(at.x / scale, camera.columns);
        camera.top = centred(at.z / scale, 2 * camera.rows);
    } else {
        const bool same = before->scale == camera.scale;
        camera.left =
            follow((map_axis_t){low.x / scale, high.x / scale, at.x / scale, camera.columns},
                   same ? &before->left : NULL);
        camera.top =
            follow((map_axis_t){low.z / scale, high.z / scale, at.z / scale, 2 * camera.rows},
                   same ? &before->top : NULL);
    }
    camera.corner =
        sc_world_local(world, (sc_point){(camera.left + (double)OFF_THE_EDGES) * scale, 0,
                                         (camera.top + (double)OFF_THE_EDGES) * scale});
    return camera;
}

bool map_camera_equal(const map_camera_t *a, const map_camera_t *b) {
    return a->left == b->left && a->top == b->top && a->columns == b->columns &&
           a->rows == b->rows && a->scale == b->scale;
}

bool map_camera_can_zoom(const map_camera_t *camera, int32_t zoom) {
    return zoom <= camera->usual && camera->usual - zoom < (int32_t)COUNT_OF(SCALES);
}

sc_vec3 map_camera_place(const map_camera_t *camera, float x, float y) {
    return vec_mul_add(camera->corner, vec3(x, 0, y), camera->scale);
}

braille_dot_t map_camera_dot(const map_camera_t *camera, sc_vec3 place) {
    const float dots_a_metre = DOTS_ACROSS / camera->scale;
    return (braille_dot_t){(place.x - camera->corner.x) * dots_a_metre,
                           (place.z - camera->corner.z) * dots_a_metre};
}

static int32_t sample_within(float dots, float margin, int32_t count) {
    return (int32_t)clampf(dots / DOTS_ACROSS + margin, 0, (float)count);
}

cell_rect_t map_camera_samples(const map_camera_t *camera, sc_aabb box) {
    const braille_dot_t low = map_camera_dot(camera, box.low);
    const braille_dot_t high = map_camera_dot(camera, box.high);
    const int32_t left = sample_within(low.x, -1, camera->columns);
    const int32_t top = sample_within(low.y, -1, 2 * camera->rows);
    return (cell_rect_t){left, top, sample_within(high.x, 2, camera->columns) - left,
                         sample_within(high.y, 2, 2 * camera->rows) - top};
}

int32_t map_camera_grid(const map_camera_t *camera) {
    const float metres = camera->scale > 0.15f ? 1 : 0.5f;
    return 2 * maxi((int32_t)(metres / camera->scale / 2 + 0.4f), 1);
}
