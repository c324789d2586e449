/* The triangles are rasterized twice. The first pass finds the floor that was reached at each
 * pixel, which sets the height of the cut there. The second finds what lies under the cut, and
 * whether the cut is inside a solid. */
#include "export/floor_plan.h"

#include <stdlib.h>

#include "base/error.h"
#include "collision/cast.h"

#define MIN_FLOOR_NORMAL_Y 0.3f
#define UPRIGHT_NORMAL_Y 0.01f
#define MIN_WALL_NORMAL_XZ 0.925f /* of a face whose section is drawn */
#define CUT_HEIGHT 0.6f           /* of the hero's height, above the floor */
#define MAX_OPEN_WALL 4.0f        /* hero's heights: a higher face over nothing is an upper floor */
#define FINE_PIXEL 0.06f          /* metres: with smaller pixels, lines are two wide */
#define MAX_STAIR 0.35f           /* metres, within one floor */
#define MIN_DROP 0.1f             /* metres, between two pixels, for a line to be drawn */

enum {
    SHADOW_PIXELS = 7
};

typedef struct plan_pixel {
    const audit_cell_t *cell; /* the nearest on its floor; NULL if that was not reached */
    float heat;
    float cut;
    float floor;           /* the highest surface under the cut; -INFINITY for none */
    float gradient, light; /* of that surface */
    /* The solids that the cut is in, as the faces above it count them, and those below. */
    int16_t solids_above, solids_below;
    bool has_top; /* an upward face is not far above the cut */
    bool is_deadly, is_wall;
    bool is_flooded; /* its cut is that of a floor on which a guard or a trigger stands */
} plan_pixel_t;

typedef struct plan_raster {
    const floor_plan_t *plan;
    image_t image;
    plan_pixel_t *pixels;
    sc_vec3 corner; /* the middle of the first pixel */
    float metres;   /* to a pixel */
    float ground;   /* the height of most of what was reached */
} plan_raster_t;

vec2_t floor_plan_at(const floor_plan_t *plan, sc_vec3 place) {
    const sc_point point = sc_world_point(plan->level->desc.world, place);
    return chart_at(&plan->chart, point.x, point.z);
}

static plan_pixel_t *pixel_at(const plan_raster_t *raster, int32_t x, int32_t y) {
    return &raster->pixels[clampi(y, 0, raster->image.height - 1) * raster->image.width +
                           clampi(x, 0, raster->image.width - 1)];
}

static plan_pixel_t *pixel_over(const plan_raster_t *raster, sc_vec3 place) {
    return pixel_at(raster, (int32_t)lroundf((place.x - raster->corner.x) / raster->metres),
                    (int32_t)lroundf((place.z - raster->corner.z) / raster->metres));
}

/* ---- Rasterizing ----------------------------------------------------------------------------- */

typedef void fragment_fn(const plan_raster_t *raster, plan_pixel_t *pixel, sc_vec3 at,
                         uint32_t triangle);

/* The same whichever way round the edge is given, so that two triangles never share a pixel. */
static float crossing(sc_vec3 a, sc_vec3 b, float z) {
    const sc_vec3 first = a.z < b.z ? a : b;
    const sc_vec3 second = a.z < b.z ? b : a;
    return lerpf(first.x, second.x, (z - first.z) / (second.z - first.z));
}

static int32_t pixel_from(const plan_raster_t *raster, float offset, int32_t count) {
    return (int32_t)clampf(ceilf(offset / raster->metres), 0, (float)count);
}

static void rasterize(const plan_raster_t *raster, uint32_t index, fragment_fn *fragment) {
    const sc_triangle *face = &sc_world_triangles(raster->plan->level->desc.world)[index];
    const sc_vec3 corners[] = {face->a, face->b, face->c, face->a};
    const sc_vec3 low = vec_min(face->a, vec_min(face->b, face->c));
    const sc_vec3 high = vec_max(face->a, vec_max(face->b, face->c));
    const int32_t first = pixel_from(raster, low.z - raster->corner.z, raster->image.height);
    const int32_t end = pixel_from(raster, high.z - raster->corner.z, raster->image.height - 1) + 1;
    for (int32_t row = maxi(first - 1, 0); row < end; row++) {
        const float z = raster->corner.z + (float)row * raster->metres;
        sc_range span = {INFINITY, -INFINITY};
        for (size_t i = 0; i < 3; i++) {
            if ((corners[i].z <= z) != (corners[i + 1].z <= z)) {
                const float x = crossing(corners[i], corners[i + 1], z);
                span = (sc_range){minf(span.low, x), maxf(span.high, x)};
            }
        }
        const int32_t right = pixel_from(raster, span.high - raster->corner.x, raster->image.width);
        for (int32_t column = pixel_from(raster, span.low - raster->corner.x, raster->image.width);
             column < right; column++) {
            sc_vec3 at = vec3(raster->corner.x + (float)column * raster->metres, face->a.y, z);
            at.y = clampf(at.y - vec_dot(face->normal, vec_sub(at, face->a)) / face->normal.y,
                          low.y, high.y);
            fragment(raster, pixel_at(raster, column, row), at, index);
        }
    }
}

static bool is_fixed(const level_t *level, uint32_t triangle) {
    return !level_solid_of(level, triangle)->movable;
}

static void rasterize_all(const plan_raster_t *raster, float min_normal_y, fragment_fn *fragment) {
    const level_t *level = raster->plan->level;
    const sc_triangle *faces = sc_world_triangles(level->desc.world);
    for (uint32_t i = 0; i < sc_world_triangle_count(level->desc.world); i++) {
        if (fabsf(faces[i].normal.y) >= min_normal_y && is_fixed(level, i)) {
            rasterize(raster, i, fragment);
        }
    }
}

static sc_vec3 upward_normal(const plan_raster_t *raster, uint32_t triangle) {
    const sc_vec3 normal = sc_world_triangles(raster->plan->level->desc.world)[triangle].normal;
    return vec_scale(normal, copysignf(1, normal.y));
}

static float gradient_of(sc_vec3 normal) {
    return vec_xz_length(normal) / normal.y;
}

/* ---- The two passes -------------------------------------------------------------------------- */

/* Until the second pass, `floor` is that of the reached floor alone. */
static void find_reach(const plan_raster_t *raster, plan_pixel_t *pixel, sc_vec3 at,
                       uint32_t triangle) {
    const floor_plan_t *plan = raster->plan;
    if (at.y <= pixel->floor || !storey_holds(plan->storey, at.y)) {
        return;
    }
    const reach_query_t query = {at, gradient_of(upward_normal(raster, triangle)), plan->radius,
                                 plan->level->desc.world};
    const reach_sample_t sample = reach_sample(plan->columns, &query);
    if (sample.nearest) {
        *pixel = (plan_pixel_t){sample.nearest, sample.heat,
                                .cut = at.y + CUT_HEIGHT * plan->height, .floor = at.y};
    }
}

static const int32_t STEPS[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

/* The cut over the first floor under `top`, at a pixel; NaN if there is none within `depth`. */
static float cut_under(const plan_raster_t *raster, const plan_pixel_t *pixel, float top,
                       float depth) {
    const int32_t index = (int32_t)(pixel - raster->pixels);
    const int32_t row = index / raster->image.width;
    const sc_vec3 from =
        vec3(raster->corner.x + (float)(index % raster->image.width) * raster->metres, top,
             raster->corner.z + (float)row * raster->metres);
    const sc_query_world world = {.world = raster->plan->level->desc.world};
    sc_hit hit;
    return sc_cast_ray(&world, from, vec_add_y(from, -depth), &hit) &&
                   storey_holds(raster->plan->storey, hit.point.y)
               ? hit.point.y + CUT_HEIGHT * raster->plan->height
               : NAN;
}

/* Where two such floors lie over each other, the higher shows. */
static bool take_cut(plan_pixel_t *pixel, float cut) {
    if (isnan(cut) || pixel->cell || (pixel->is_flooded && cut < pixel->cut + MAX_STAIR)) {
        return false;
    }
    pixel->cut = cut;
    pixel->is_flooded = true;
    return true;
}

/* Shows the floor under a place that was never reached, as far as that floor goes and no farther.
 * `queue` has room for each pixel. */
static void flood_floor(const plan_raster_t *raster, sc_vec3 place, int32_t *queue) {
    const int32_t width = raster->image.width;
    const float height = raster->plan->height;
    const float stair = MAX_STAIR + raster->metres;
    plan_pixel_t *first = pixel_over(raster, place);
    const float cut = cut_under(raster, first, place.y + MAX_STAIR, 2 * height);
    if (fabsf(cut - first->cut) < MAX_STAIR || !take_cut(first, cut)) {
        return;
    }
    queue[0] = (int32_t)(first - raster->pixels);
    const int32_t room = width * raster->image.height;
    for (int32_t next = 0, end = 1; next < end; next++) {
        const float here = raster->pixels[queue[next]].cut;
        for (size_t i = 0; i < COUNT_OF(STEPS) && end < room; i++) {
            plan_pixel_t *beside = pixel_at(raster, queue[next] % width + STEPS[i][0],
                                            queue[next] / width + STEPS[i][1]);
            const bool is_done = beside->cell || (beside->is_flooded && beside->cut > here - stair);
            if (!is_done &&
                take_cut(beside, cut_under(raster, beside, here - CUT_HEIGHT * height + stair,
                                           2 * stair))) {
                queue[end++] = (int32_t)(beside - raster->pixels);
            }
        }
    }
}

/* A guard or a trigger shows the floor of a room that was never entered. */
static void flood_floors(const plan_raster_t *raster, int32_t *queue) {
    const sc_level_desc *desc = &raster->plan->level->desc;
    for (uint32_t i = 0; i < desc->guard_count; i++) {
        flood_floor(raster, desc->guards[i].post, queue);
    }
    for (uint32_t i = 0; i < desc->trigger_count; i++) {
        if (desc->triggers[i].shape != SC_TRIGGER_ANYWHERE) {
            flood_floor(raster, desc->triggers[i].at, queue);
        }
    }
}

/* Each pixel that was not reached is cut at the height of the nearest that was. */
static sc_result spread_cuts(const plan_raster_t *raster, sc_error *error) {
    const int32_t width = raster->image.width;
    const int32_t count = width * raster->image.height;
    int32_t *queue = malloc((size_t)count * sizeof *queue);
    if (!queue) {
        return SC_NO_MEMORY(error);
    }
    int32_t end = 0;
    for (int32_t i = 0; i < count; i++) {
        raster->pixels[i].cut = raster->pixels[i].cell ? raster->pixels[i].cut : NAN;
        if (raster->pixels[i].cell) {
            queue[end++] = i;
        }
    }
    if (end == 0) {
        raster->pixels[0].cut = raster->plan->heights.low + CUT_HEIGHT * raster->plan->height;
        queue[end++] = 0;
    }
    for (int32_t next = 0; next < end; next++) {
        for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
            plan_pixel_t *beside = pixel_at(raster, queue[next] % width + STEPS[i][0],
                                            queue[next] / width + STEPS[i][1]);
            if (isnan(beside->cut)) {
                beside->cut = raster->pixels[queue[next]].cut;
                queue[end++] = (int32_t)(beside - raster->pixels);
            }
        }
    }
    flood_floors(raster, queue);
    free(queue);
    return SC_OK;
}

static void find_floor(const plan_raster_t *raster, plan_pixel_t *pixel, sc_vec3 at,
                       uint32_t triangle) {
    static const sc_vec3 TO_LIGHT = {-0.5f, 0.7f, -0.5f};
    const sc_world *world = raster->plan->level->desc.world;
    const int32_t up = sc_world_triangles(world)[triangle].normal.y > 0 ? 1 : -1;
    if (at.y > pixel->cut) {
        pixel->solids_above = (int16_t)(pixel->solids_above + up);
        pixel->has_top |= up > 0 && at.y < pixel->cut + MAX_OPEN_WALL * raster->plan->height;
        return;
    }
    pixel->solids_below = (int16_t)(pixel->solids_below - up);
    if (at.y >= pixel->floor) {
        const sc_vec3 normal = upward_normal(raster, triangle);
        pixel->floor = at.y;
        pixel->gradient = gradient_of(normal);
        pixel->light = vec_dot(normal, TO_LIGHT) - TO_LIGHT.y;
        pixel->is_deadly = sc_world_surface(world, triangle) & SC_DEADLY;
    }
}

/* ---- Colouring ------------------------------------------------------------------------------- */

/* Meshes lack hidden faces: a wall may have no underside, and so may an upper floor. */
static bool seems_solid(const plan_pixel_t *pixel) {
    return pixel->solids_above > 0 && pixel->solids_below >= 0 &&
           (pixel->has_top || isfinite(pixel->floor));
}

/* Where the hero stood in what seems solid, the faces are wound the wrong way. */
static void find_walls(const plan_raster_t *raster) {
    for (int32_t i = 0; i < raster->image.width * raster->image.height; i++) {
        plan_pixel_t *pixel = &raster->pixels[i];
        pixel->is_wall = seems_solid(pixel) &&
                         !(pixel->cell && seems_solid(pixel_over(raster, pixel->cell->foot)));
    }
}

/* The two lean opposite ways, so that they differ without colour too. */
static rgba_t hatch_colour(int32_t x, int32_t y, bool is_deadly) {
    const bool is_on_line = (x + (is_deadly ? IMAGE_MAX_SIDE - y : y)) % 8 < 3;
    return rgb(is_deadly ? colour_between(PALETTE_DEADLY, PALETTE_INK, is_on_line ? 0.35f : 0.75f)
                         : colour_between(PALETTE_TRAP, PALETTE_INK, is_on_line ? 0 : 0.55f));
}

void floor_plan_hatch(const hud_t *hud, rect_t box, bool is_deadly) {
    const image_t image = canvas_clipped(&hud->canvas, box).pixels;
    for (int32_t y = 0; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++) {
            image_row(&image, y)[x] = hatch_colour(x, y, is_deadly);
        }
    }
}

/* Of the reached pixels that are no higher than `limit`. */
static float mean_height(const plan_raster_t *raster, float limit) {
    double sum = 0;
    int32_t count = 0;
    for (int32_t i = 0; i < raster->image.width * raster->image.height; i++) {
        if (raster->pixels[i].cell && raster->pixels[i].floor <= limit) {
            sum += (double)raster->pixels[i].floor;
            count++;
        }
    }
    return (float)(sum / maxi(count, 1));
}

static rgba_t floor_colour(const plan_raster_t *raster, const plan_pixel_t *pixel, int32_t x,
                           int32_t y) {
    const floor_plan_t *plan = raster->plan;
    if (pixel->is_deadly || (pixel->cell && pixel->cell->is_trap)) {
        return hatch_colour(x, y, pixel->is_deadly);
    }
    if (!pixel->cell) {
        return rgb(storey_holds(plan->storey, pixel->floor) ? PLAN_UNREACHED : PLAN_ELSEWHERE);
    }
    const heat_band_t *band = heat_band_of(pixel->heat);
    if (band) { /* paler on a crate or a wall, which would otherwise look like the floor round it */
        const float rise = (pixel->floor - raster->ground - MAX_STAIR) / plan->height;
        return rgb(colour_between(band->colour, 0xffffff, clampf(rise, 0, 0.36f)));
    }
    const float span = maxf(plan->heights.high - plan->heights.low, 2 * plan->height);
    const float middle = (plan->heights.low + plan->heights.high) / 2;
    return rgb(
        colour_between(PLAN_REACH_LOW, PLAN_REACH_HIGH, 0.5f + (pixel->floor - middle) / span));
}

/* How far the floor falls from a neighbour to this pixel, beyond what its slope explains. */
static float drop_to(const plan_raster_t *raster, int32_t x, int32_t y) {
    const int32_t span = raster->metres < FINE_PIXEL ? 2 : 1;
    const plan_pixel_t *pixel = pixel_at(raster, x, y);
    const plan_pixel_t *const beside[] = {
        pixel_at(raster, x - span, y), pixel_at(raster, x + span, y), pixel_at(raster, x, y - span),
        pixel_at(raster, x, y + span)};
    float drop = 0;
    for (size_t i = 0; i < COUNT_OF(beside); i++) {
        const float slope =
            maxf(pixel->gradient, beside[i]->gradient) * raster->metres * (float)span;
        drop = beside[i]->is_wall ? drop : maxf(drop, beside[i]->floor - pixel->floor - slope);
    }
    return drop;
}

/* Light comes from the top left, so what is high throws a short shadow that shows it to be. */
static bool is_shaded(const plan_raster_t *raster, int32_t x, int32_t y) {
    const plan_pixel_t *pixel = pixel_at(raster, x, y);
    for (int32_t i = 1; i <= SHADOW_PIXELS && (float)i * raster->metres < raster->plan->radius;
         i++) {
        const plan_pixel_t *caster = pixel_at(raster, x - i, y - i);
        if (caster->is_wall ||
            caster->floor - pixel->floor > 6 * (float)i * raster->metres + MIN_DROP) {
            return true;
        }
    }
    return false;
}

static void colour_pixel(const plan_raster_t *raster, int32_t x, int32_t y) {
    const plan_pixel_t *pixel = pixel_at(raster, x, y);
    rgba_t *out = &image_row(&raster->image, y)[x];
    if (pixel->is_wall) {
        *out = rgb(PLAN_WALL);
    } else if (isfinite(pixel->floor)) {
        const float drop = drop_to(raster, x, y);
        const float shade = is_shaded(raster, x, y) ? 0.3f : 0;
        *out = rgba_mix(floor_colour(raster, pixel, x, y), rgb(pixel->light > 0 ? 0xffffff : 0),
                        fabsf(pixel->light) * (pixel->cell ? 0.45f : 0.15f));
        *out = rgba_mix(*out, rgb(PALETTE_INK), drop > MIN_DROP ? minf(0.35f + drop, 0.9f) : shade);
    } else if (pixel->solids_above > 0) {
        *out = rgb(PLAN_ELSEWHERE);
    }
}

/* The lowest and highest points of a steep face at this distance along it. */
static void upright_at(const sc_triangle *face, sc_vec3 along, float distance, sc_vec3 ends[2]) {
    const sc_vec3 corners[] = {face->a, face->b, face->c, face->a};
    ends[0] = vec3(0, INFINITY, 0);
    ends[1] = vec3(0, -INFINITY, 0);
    for (size_t i = 0; i < 3; i++) {
        const float from = vec_dot(corners[i], along);
        const float to = vec_dot(corners[i + 1], along);
        if ((from <= distance) != (to <= distance)) {
            const sc_vec3 at =
                vec_lerp(corners[i], corners[i + 1], (distance - from) / (to - from));
            ends[0] = at.y < ends[0].y ? at : ends[0];
            ends[1] = at.y > ends[1].y ? at : ends[1];
        }
    }
}

/* Where a steep face crosses the cut, which is all that shows of a wall with no thickness. It goes
 * in pieces, since the cut rises and falls, and the face may be buried for part of its way. */
static void draw_section(const plan_raster_t *raster, const canvas_t *canvas,
                         const sc_triangle *face) {
    const sc_vec3 out = vec_normalize(vec_xz(face->normal));
    const sc_vec3 along = vec3(-out.z, 0, out.x);
    const float first =
        minf(vec_dot(face->a, along), minf(vec_dot(face->b, along), vec_dot(face->c, along)));
    const float last =
        maxf(vec_dot(face->a, along), maxf(vec_dot(face->b, along), vec_dot(face->c, along)));
    const int32_t pieces = (int32_t)minf((last - first) / (2 * raster->metres), IMAGE_MAX_SIDE) + 1;
    const float half = (last - first) / (float)(2 * pieces);
    for (int32_t i = 0; i < pieces; i++) {
        sc_vec3 ends[2];
        upright_at(face, along, first + (float)(2 * i + 1) * half, ends);
        if (!(ends[0].y < ends[1].y)) {
            continue;
        }
        const sc_vec3 middle = vec_lerp(ends[0], ends[1], 0.5f);
        const plan_pixel_t *before =
            pixel_over(raster, vec_mul_add(middle, out, 1.5f * raster->metres));
        const plan_pixel_t *behind =
            pixel_over(raster, vec_mul_add(middle, out, -1.5f * raster->metres));
        /* The walls round a flooded floor may begin above the cut behind them. */
        const float lower = minf(before->cut, behind->cut);
        const float cut = before->is_flooded && lower < ends[0].y ? before->cut : lower;
        const float fraction = (cut - ends[0].y) / (ends[1].y - ends[0].y);
        if (fraction >= 0 && fraction < 1 && !(before->is_wall && behind->is_wall)) {
            const sc_vec3 at = vec_lerp(ends[0], ends[1], fraction);
            canvas_fill(canvas,
                        sdf_line(floor_plan_at(raster->plan, vec_mul_add(at, along, -half)),
                                 floor_plan_at(raster->plan, vec_mul_add(at, along, half)), 1.1f),
                        rgb(PLAN_WALL_EDGE));
        }
    }
}

static void draw_sections(const plan_raster_t *raster) {
    const level_t *level = raster->plan->level;
    const chart_t *chart = &raster->plan->chart;
    const canvas_t canvas = canvas_clipped(&chart->hud->canvas, chart->area);
    const sc_triangle *faces = sc_world_triangles(level->desc.world);
    for (uint32_t i = 0; i < sc_world_triangle_count(level->desc.world); i++) {
        if (vec_xz_length(faces[i].normal) > MIN_WALL_NORMAL_XZ && is_fixed(level, i)) {
            draw_section(raster, &canvas, &faces[i]);
        }
    }
}

sc_result floor_plan_draw(const floor_plan_t *plan, sc_error *error) {
    const chart_t *chart = &plan->chart;
    const canvas_t *canvas = &chart->hud->canvas;
    plan_raster_t raster = {plan, canvas_clipped(canvas, chart->area).pixels,
                            .metres = (float)(chart->x.high - chart->x.low) /
                                      (rect_width(chart->area) * canvas->scale)};
    raster.corner =
        vec_add(sc_world_local(plan->level->desc.world, (sc_point){chart->x.low, 0, chart->y.high}),
                vec3(raster.metres / 2, 0, raster.metres / 2));
    const size_t count = (size_t)raster.image.width * (size_t)raster.image.height;
    raster.pixels = malloc(count * sizeof *raster.pixels);
    if (!raster.pixels) {
        return SC_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        raster.pixels[i] = (plan_pixel_t){.floor = -INFINITY};
    }
    rasterize_all(&raster, MIN_FLOOR_NORMAL_Y, find_reach);
    raster.ground = mean_height(&raster, mean_height(&raster, INFINITY) + MAX_STAIR);
    const sc_result result = spread_cuts(&raster, error);
    if (result == SC_OK) {
        rasterize_all(&raster, UPRIGHT_NORMAL_Y, find_floor);
        find_walls(&raster);
        for (int32_t y = 0; y < raster.image.height; y++) {
            for (int32_t x = 0; x < raster.image.width; x++) {
                colour_pixel(&raster, x, y);
            }
        }
        draw_sections(&raster);
    }
    free(raster.pixels);
    return result;
}
