/* The internals of the render assets and the renderer, for the code in scene/ that draws with
 * them. */
#ifndef SCENE_RENDERER_INTERNAL_H
#define SCENE_RENDERER_INTERNAL_H

#include "scene/hud/hud.h"
#include "scene/renderer.h"
#include "scene/scene3d.h"
#include "view/language.h"

struct render_assets {
    scene3d_t *scene;
    fonts_t *fonts;
};

struct renderer {
    const render_assets_t *assets;
    scene3d_context_t *context;
    glyph_cache_t *glyphs;
};

/* Makes this thread keep to a language that the fonts can show. Returns the one to go back to. */
language_t use_font_language(const render_assets_t *assets);

/* The same and render_assets_load_fonts, for a picture that has fonts but no level to draw. */
language_t use_language_of_fonts(const fonts_t *fonts);
const char *load_fonts(fonts_t *fonts);

#endif
