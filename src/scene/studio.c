/* What pictures are drawn with. */
#include "scene/renderer_internal.h"

#include <stdlib.h>

#include "base/error.h"

sc_result render_assets_create(const level_t *place, render_assets_t **made, sc_error *error) {
    render_assets_t *shared = calloc(1, sizeof *shared);
    sc_result result = shared ? fonts_create(&shared->faces, error) : SC_NO_MEMORY(error);
    if (result == SC_OK) {
        result = scene3d_create(place, &shared->set, error);
    }
    if (result != SC_OK) {
        render_assets_destroy(shared);
        shared = NULL;
    }
    *made = shared;
    return result;
}

void render_assets_destroy(render_assets_t *shared) {
    if (shared) {
        scene3d_destroy(shared->set);
        fonts_destroy(shared->faces);
        free(shared);
    }
}

static bool lacks_hangul(const render_assets_t *shared) {
    return language_in_use() == LANGUAGE_KOREAN && !fonts_have(shared->faces, FONTS_HANGUL_SAMPLE);
}

const char *render_assets_load_fonts(render_assets_t *shared) {
    fonts_load(shared->faces);
    if (!fonts_have(shared->faces, FONTS_LATIN_SAMPLE)) {
        return "no font was found, so the pictures have no text; install fonts-dejavu-core";
    }
    return lacks_hangul(shared) ? "no font has Hangul, so the pictures are in English; "
                                  "install fonts-nanum"
                                : NULL;
}

language_t use_font_language(const render_assets_t *shared) {
    const language_t before = language_in_use();
    if (lacks_hangul(shared)) {
        language_use_on_thread(LANGUAGE_ENGLISH);
    }
    return before;
}

sc_result renderer_create(const render_assets_t *shared, int32_t threads, renderer_t **made,
                          sc_error *error) {
    renderer_t *own = calloc(1, sizeof *own);
    sc_result result =
        own ? glyph_cache_create(shared->faces, &own->type, error) : SC_NO_MEMORY(error);
    if (result == SC_OK) {
        own->shared = shared;
        result = scene3d_context_create(threads, &own->stand, error);
    }
    if (result != SC_OK) {
        renderer_destroy(own);
        own = NULL;
    }
    *made = own;
    return result;
}

void renderer_destroy(renderer_t *own) {
    if (own) {
        scene3d_context_destroy(own->stand);
        glyph_cache_destroy(own->type);
        free(own);
    }
}
