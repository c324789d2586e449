/* The shared render assets, the per-thread renderer, and the composition of a picture. */
#include "scene/renderer.h"

#include <stdlib.h>

#include "base/error.h"
#include "scene/hud/layout.h"
#include "scene/renderer_internal.h"
#include "scene/sprite/sprite.h"
#include "view/palette.h"

/* ---- Assets and renderers -------------------------------------------------------------------- */

sc_result render_assets_create(const level_t *level, render_assets_t **made, sc_error *error) {
    render_assets_t *assets = calloc(1, sizeof *assets);
    sc_result result = assets ? fonts_create(&assets->fonts, error) : SC_NO_MEMORY(error);
    if (result == SC_OK) {
        result = scene3d_create(level, &assets->scene, error);
    }
    if (result != SC_OK) {
        render_assets_destroy(assets);
        assets = NULL;
    }
    *made = assets;
    return result;
}

void render_assets_destroy(render_assets_t *assets) {
    if (assets) {
        scene3d_destroy(assets->scene);
        fonts_destroy(assets->fonts);
        free(assets);
    }
}

static bool lacks_hangul(const fonts_t *fonts) {
    return language_in_use() == LANGUAGE_KOREAN && !fonts_have(fonts, FONTS_HANGUL_SAMPLE);
}

const char *load_fonts(fonts_t *fonts) {
    fonts_load(fonts);
    if (!fonts_have(fonts, FONTS_LATIN_SAMPLE)) {
        return tr("no font was found, so the pictures have no text; install fonts-dejavu-core");
    }
    return lacks_hangul(fonts) ? tr("no font has Hangul, so the pictures are in English; "
                                    "install fonts-nanum")
                               : NULL;
}

language_t use_language_of_fonts(const fonts_t *fonts) {
    const language_t before = language_in_use();
    if (lacks_hangul(fonts)) {
        language_use_on_thread(LANGUAGE_ENGLISH);
    }
    return before;
}

const char *render_assets_load_fonts(render_assets_t *assets) {
    return load_fonts(assets->fonts);
}

language_t use_font_language(const render_assets_t *assets) {
    return use_language_of_fonts(assets->fonts);
}

sc_result renderer_create(const render_assets_t *assets, int32_t threads, renderer_t **made,
                          sc_error *error) {
    renderer_t *renderer = calloc(1, sizeof *renderer);
    sc_result result = renderer ? glyph_cache_create(assets->fonts, &renderer->glyphs, error)
                                : SC_NO_MEMORY(error);
    if (result == SC_OK) {
        renderer->assets = assets;
        result = scene3d_context_create(threads, &renderer->context, error);
    }
    if (result != SC_OK) {
        renderer_destroy(renderer);
        renderer = NULL;
    }
    *made = renderer;
    return result;
}

void renderer_destroy(renderer_t *renderer) {
    if (renderer) {
        scene3d_context_destroy(renderer->context);
        glyph_cache_destroy(renderer->glyphs);
        free(renderer);
    }
}

/* ---- Composing a picture --------------------------------------------------------------------- */

static sc_result draw_view(renderer_t *renderer, const tick_view_t *tick_view,
                           const picture_options_t *options, view_options_t view_options,
                           const image_t *pixels, sc_error *error) {
    if (options->view != LEVEL_VIEW_SPRITE) {
        return scene3d_draw(renderer->assets->scene, renderer->context, tick_view, view_options,
                            pixels, error);
    }
    const sprite_tools_t tools = scene3d_sprite_tools(renderer->assets->scene, renderer->context);
    return options->transparent
               ? sprite_draw_alone(&tools, tick_view, pixels, error)
               : sprite_draw_scene(&tools, tick_view, options->flat, pixels, error);
}

/* `hud` says where it goes, and of which tick. */
static sc_result draw_pane(renderer_t *renderer, hud_t hud, const picture_options_t *options,
                           sc_error *error) {
    const image_t *pixels = &hud.canvas.pixels;
    const view_options_t view_options = {options->view, options->clean, options->flat,
                                         options->zoom, options->guard, options->layer};
    const sc_result result =
        draw_view(renderer, hud.tick_view, options, view_options, pixels, error);
    if (result != SC_OK || options->clean || options->flat) {
        return result;
    }
    if (options->view != LEVEL_VIEW_SPRITE) {
        hud.camera = scene3d_camera(hud.tick_view, view_options, pixels->width, pixels->height);
    }
    hud.overlays = scene3d_overlays(hud.tick_view, view_options);
    const language_t before = use_font_language(renderer->assets);
    hud_layout_t layout;
    hud_draw(&hud, &layout);
    language_use_on_thread(before);
    return SC_OK;
}

/* A wide picture is cut into left and right, and a tall one into top and bottom. */
static image_t pane_of(const image_t *picture, int32_t seam, bool second) {
    const bool wide = picture->width >= picture->height;
    const int32_t length = wide ? picture->width : picture->height;
    const int32_t fraction = (length - seam) / 2;
    const int32_t start = second ? length - fraction : 0;
    return wide ? image_part(picture, start, 0, fraction, picture->height)
                : image_part(picture, 0, start, picture->width, fraction);
}

sc_result renderer_draw(renderer_t *renderer, const tick_view_t *a, const tick_view_t *b,
                        const picture_options_t *options, const image_t *picture, sc_error *error) {
    const int32_t seam = 1 + maxi(picture->width, picture->height) / 400;
    const int32_t panes = b && pane_of(picture, seam, false).width > 0 ? 2 : 1;
    for (int32_t y = 0; panes > 1 && !options->transparent && y < picture->height; y++) {
        blend_span(image_row(picture, y), picture->width, rgb(PALETTE_INK));
    }
    sc_result result = SC_OK;
    for (int32_t side = 0; side < panes && result == SC_OK; side++) {
        const bool is_b = side == 1;
        const image_t pane = panes > 1 ? pane_of(picture, seam, is_b) : *picture;
        const hud_t hud = {.canvas = canvas_on(&pane, hud_scale(picture, &pane)),
                           .glyphs = renderer->glyphs,
                           .tick_view = is_b ? b : a,
                           .other = is_b ? a : b,
                           .is_b = is_b,
                           .view = options->view,
                           .captioned = !options->thumbnail};
        result = draw_pane(renderer, hud, options, error);
    }
    return result;
}
