/* The ways to look at a moment: the map, a section, and the pictures in half blocks. */
#ifndef TUI_VIEWS_VIEWS_H
#define TUI_VIEWS_VIEWS_H

#include "replay/timeline.h"
#include "scene/renderer.h"
#include "tui/views/terrain.h"
#include "view/text.h"

typedef enum view_kind {
    VIEW_TOP,
    VIEW_SIDE,
    VIEW_QUARTER,
    VIEW_FOLLOW,
    VIEW_SPRITE,
    VIEW_KINDS
} view_kind;

extern const char *const VIEW_NAMES[VIEW_KINDS];

/* The yaw that is up the screen in the top view. */
#define NORTH_YAW 180.0f

/* What a view is to show. */
typedef struct subject {
    const moment *now;
    timeline trail;
    const moment *ghost; /* the other run, or NULL */
    timeline ghost_trail;
    int32_t ticks_behind, ticks_ahead; /* how much of each trail */
    int32_t guard;                     /* the one whose route is drawn, or SC_NO_GUARD */
    framing wish;
} subject;

sc_result top_draw(terrain *map, const subject *shown, const pane *out, sc_error *error);

/* In the language in use. */
const char *guard_state_name(const sc_guard *guard);

void side_draw(const subject *shown, const pane *out);

/* The direction in the world that leads right in the side view. */
sc_vec3 side_right(const sc_mover *hero);

/* The same for a title: "→ +x", or its yaw. */
phrase side_axis_text(const sc_mover *hero);

/* The rasterizer's memory, made when it is first needed. Release it before the level. */
typedef struct projector {
    studio *shared;
    painter *own;
    image picture;
} projector;

/* Without `in_blocks`, it is drawn in characters of rising density. */
sc_result projector_draw(projector *lamp, const subject *shown, level_view view, bool in_blocks,
                         const pane *out, sc_error *error);
void projector_release(projector *lamp);

/* The picture that one of the last three views shows. */
level_view picture_view(view_kind view);

/* The yaw that leads up the screen in one of the pictures. */
float picture_heading(const moment *now, level_view view);

#endif
