/* Shapes to pixels. A row is crossed in strides as long as the distance to the nearest edge, or
 * as a level edge, so only the pixels on a slanting edge are visited one by one. */
#include "raster/draw2d/canvas.h"

enum {
    MAX_DASHES = 1024
};

/* The pixel that holds a coordinate, kept from 0 to `limit`. */
static int32_t pixel_within(float coordinate, int32_t limit) {
    return (int32_t)clampf(coordinate, 0, (float)limit);
}

static rect_t to_pixels(const canvas_t *canvas, rect_t r) {
    const vec2_t low = vec2_mul_add(canvas->origin, xy(r.left, r.top), canvas->scale);
    const vec2_t high = vec2_mul_add(canvas->origin, xy(r.right, r.bottom), canvas->scale);
    return (rect_t){low.x, low.y, high.x, high.y};
}

static rect_t to_units(const canvas_t *canvas, rect_t pixels) {
    const rect_t r = rect_shift(pixels, -canvas->origin.x, -canvas->origin.y);
    return (rect_t){r.left / canvas->scale, r.top / canvas->scale, r.right / canvas->scale,
                    r.bottom / canvas->scale};
}

static rect_t rounded(rect_t r) {
    return (rect_t){floorf(r.left + 0.5f), floorf(r.top + 0.5f), floorf(r.right + 0.5f),
                    floorf(r.bottom + 0.5f)};
}

canvas_t canvas_on(const image_t *pixels, float scale) {
    return (canvas_t){.pixels = *pixels, .scale = scale, .opacity = 1};
}

rect_t canvas_bounds(const canvas_t *canvas) {
    return to_units(canvas,
                    rect_at(0, 0, (float)canvas->pixels.width, (float)canvas->pixels.height));
}

canvas_t canvas_zoomed(const canvas_t *canvas, vec2_t origin, float zoom) {
    canvas_t zoomed = *canvas;
    zoomed.origin = vec2_mul_add(canvas->origin, origin, canvas->scale);
    zoomed.scale *= zoom;
    return zoomed;
}

canvas_t canvas_clipped(const canvas_t *canvas, rect_t window) {
    const rect_t box = rounded(to_pixels(canvas, window));
    const int32_t left = pixel_within(box.left, canvas->pixels.width);
    const int32_t top = pixel_within(box.top, canvas->pixels.height);
    const int32_t width = pixel_within(box.right, canvas->pixels.width) - left;
    const int32_t height = pixel_within(box.bottom, canvas->pixels.height) - top;
    canvas_t clipped = *canvas;
    clipped.pixels = width > 0 && height > 0 ? image_part(&canvas->pixels, left, top, width, height)
                                             : image_part(&canvas->pixels, 0, 0, 0, 0);
    clipped.origin = vec2_shift(canvas->origin, (float)-left, (float)-top);
    return clipped;
}

rect_t canvas_snap(const canvas_t *canvas, rect_t bounds) {
    return to_units(canvas, rounded(to_pixels(canvas, bounds)));
}

/* How much of a pixel is covered, at this distance from an edge that fades over twice `fringe`. */
static uint32_t cover_at(const canvas_t *canvas, float distance, float fringe) {
    if (canvas->crisp) {
        return distance <= 0 ? 255 : 0;
    }
    const float inside = 0.5f - distance / (2 * fringe);
    return to_byte(fringe > 0.5f ? smoothstep(inside) : inside);
}

/* Pixels in a row that have the same cover. */
typedef struct cover_span {
    int16_t x, length;
    uint8_t cover;
} cover_span_t;

typedef struct cover_row {
    int32_t count;
    cover_span_t spans[IMAGE_MAX_SIDE];
} cover_row_t;

static void find_spans(const canvas_t *canvas, const sdf_shape_t *shape, int32_t y, int32_t x,
                       int32_t end, cover_row_t *row) {
    const float fringe = maxf(shape->blur, 1) / 2;
    const sdf_bound_t sure = sdf_distance_bound(shape);
    row->count = 0;
    while (x < end) {
        const vec2_t at = {(float)x + 0.5f, (float)y + 0.5f};
        const float distance = sdf_distance(shape, at);
        const float clear = fabsf(distance) * sure.share - sure.slack - fringe;
        const int32_t stride =
            maxi(pixel_within(maxf(clear, sdf_level_length(shape, at, fringe)), end - x), 1);
        const uint32_t cover =
            clear > 0 ? 255U * (distance < 0) : cover_at(canvas, distance, fringe);
        row->spans[row->count] = (cover_span_t){(int16_t)x, (int16_t)stride, (uint8_t)cover};
        row->count += cover > 0;
        x += stride;
    }
}

static void blend_spans(rgba_t *pixels, const cover_row_t *row, rgba_t colour) {
    for (const cover_span_t *span = row->spans; span < row->spans + row->count; span++) {
        if (span->length == 1) {
            blend_pixel(pixels + span->x, colour, span->cover);
        } else {
            blend_span(pixels + span->x, span->length,
                       (rgba_t){colour.r, colour.g, colour.b,
                                (uint8_t)byte_product(colour.a, span->cover)});
        }
    }
}

/* Whether a row meets only the upright sides of a box, as all such rows do alike. */
static bool is_between_corners(const sdf_shape_t *shape, int32_t y) {
    const float depth = minf((float)y + 0.5f - shape->a.y, shape->b.y - (float)y - 0.5f);
    return shape->kind == SDF_BOX &&
           depth > maxf(shape->stroke + maxf(shape->blur, 1) / 2 - shape->grown, 0);
}

void canvas_shade(const canvas_t *canvas, sdf_shape_t shape, rgba_t top, rgba_t bottom) {
    const sdf_shape_t placed = sdf_placed(shape, canvas->scale, canvas->origin);
    const rect_t bounds = sdf_bounds(&placed);
    const rect_t reach = rect_grow(bounds, placed.blur / 2 + 1.5f);
    const int32_t left = pixel_within(reach.left, canvas->pixels.width);
    const int32_t right = pixel_within(reach.right, canvas->pixels.width);
    const int32_t end = left < right ? pixel_within(reach.bottom, canvas->pixels.height) : 0;
    const int32_t first = pixel_within(reach.top, canvas->pixels.height);
    cover_row_t row;
    for (int32_t y = first; y < end; y++) {
        if (y == first || !is_between_corners(&placed, y - 1) || !is_between_corners(&placed, y)) {
            find_spans(canvas, &placed, y, left, right, &row);
        }
        const float down = ((float)y + 0.5f - bounds.top) / maxf(rect_height(bounds), 1);
        const rgba_t colour = rgba_faded(rgba_mix(top, bottom, down), canvas->opacity);
        blend_spans(image_row(&canvas->pixels, y), &row, colour);
    }
}

void canvas_fill(const canvas_t *canvas, sdf_shape_t shape, rgba_t colour) {
    canvas_shade(canvas, shape, colour, colour);
}

void canvas_dash(const canvas_t *canvas, sdf_shape_t line, float dash, rgba_t colour) {
    const float length = vec2_length(vec2_sub(line.b, line.a));
    const int32_t dashes = (int32_t)clampf(length / (2 * dash) + 1, 1, MAX_DASHES);
    const float step = 1 / (float)(2 * dashes - 1);
    for (int32_t i = 0; i < dashes; i++) {
        sdf_shape_t piece = line;
        piece.a = vec2_lerp(line.a, line.b, (float)(2 * i) * step);
        piece.b = vec2_lerp(line.a, line.b, (float)(2 * i + 1) * step);
        canvas_fill(canvas, piece, colour);
    }
}

static float curve_pixel(const canvas_t *canvas, curve_fn *curve, const void *context, int32_t x) {
    return canvas->origin.y +
           curve(context, ((float)x - canvas->origin.x) / canvas->scale) * canvas->scale;
}

/* Fills the rows from `solid_from[x]` down, in the longest spans that there are. */
static void fill_columns(const image_t *pixels, const int16_t *solid_from, int32_t top, int32_t end,
                         rgba_t colour) {
    for (int32_t y = top; y < end; y++) {
        for (int32_t x = 0; x < pixels->width; x++) {
            const int32_t start = x;
            while (x < pixels->width && solid_from[x] <= y) {
                x++;
            }
            if (x > start) {
                blend_span(image_row(pixels, y) + start, x - start, colour);
            }
        }
    }
}

void canvas_fill_below(const canvas_t *canvas, curve_fn *curve, const void *context, float floor,
                       rgba_t colour) {
    const rgba_t faded = rgba_faded(colour, canvas->opacity);
    const int32_t end =
        pixel_within(canvas->origin.y + floor * canvas->scale, canvas->pixels.height);
    int16_t solid_from[IMAGE_MAX_SIDE];
    int32_t top = end;
    float left = curve_pixel(canvas, curve, context, 0);
    for (int32_t x = 0; x < canvas->pixels.width; x++) {
        const float right = curve_pixel(canvas, curve, context, x + 1);
        const float middle = (left + right) / 2;
        const float slant = vec2_length(xy(1, right - left));
        const int32_t solid = pixel_within(middle + slant + 1, end);
        for (int32_t y = pixel_within(middle - slant, end); y < solid; y++) {
            const float distance = (middle - ((float)y + 0.5f)) / slant;
            blend_pixel(image_row(&canvas->pixels, y) + x, faded, cover_at(canvas, distance, 0.5f));
        }
        solid_from[x] = (int16_t)solid;
        top = mini(top, solid);
        left = right;
    }
    fill_columns(&canvas->pixels, solid_from, top, end, faded);
}
