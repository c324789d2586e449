/* The insides of a studio and a painter, for the code in scene/ that draws with them. */
#ifndef SCENE_RENDERER_INTERNAL_H
#define SCENE_RENDERER_INTERNAL_H

#include "scene/hud/hud.h"
#include "scene/renderer.h"
#include "scene/scene3d.h"
#include "view/language.h"

struct studio {
    diorama *set;
    fonts *faces;
};

struct painter {
    const studio *shared;
    easel *stand;
    typecase *type;
};

/* Makes this thread keep to a language that the fonts can show. Returns the one to go back to. */
language studio_speak(const studio *shared);

#endif
