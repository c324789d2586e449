/* What pictures are drawn with. */
#include "scene/renderer_internal.h"

#include <stdlib.h>

#include "base/error.h"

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

static bool lacks_hangul(const render_assets_t *assets) {
    return language_in_use() == LANGUAGE_KOREAN && !fonts_have(assets->fonts, FONTS_HANGUL_SAMPLE);
}

const char *render_assets_load_fonts(render_assets_t *assets) {
    fonts_load(assets->fonts);
    if (!fonts_have(assets->fonts, FONTS_LATIN_SAMPLE)) {
        return "no font was found, so the pictures have no text; install fonts-dejavu-core";
    }
    return lacks_hangul(assets) ? "no font has Hangul, so the pictures are in English; "
                                  "install fonts-nanum"
                                : NULL;
}

language_t use_font_language(const render_assets_t *assets) {
    const language_t before = language_in_use();
    if (lacks_hangul(assets)) {
        language_use_on_thread(LANGUAGE_ENGLISH);
    }
    return before;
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
