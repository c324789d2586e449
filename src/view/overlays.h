/* What is drawn over a level to show what the game is doing. Each overlay turns a tick into marks
 * in the world, and each view is a back end that draws marks in its own way. */
#ifndef VIEW_OVERLAYS_H
#define VIEW_OVERLAYS_H

#include "analysis/storeys.h"
#include "game/guard/vision_cone.h"
#include "replay/timeline.h"
#include "view/signs.h"
#include "view/text.h"

/* In the order in which the terminal's key shows each one alone. The last two always show. */
typedef enum layer {
    LAYER_USUAL, /* no layer, but the choice of all the usual ones */
    LAYER_FANS,
    LAYER_ROUTES,
    LAYER_CAMERA,
    LAYER_LABELS,
    LAYER_REACH,
    LAYER_HEAT,
    LAYER_CHARACTERS,
    LAYER_PROPS,
    LAYER_KINDS
} layer_t;

extern const char *const LAYER_NAMES[LAYER_KINDS];

static inline bool layer_needs_audit(layer_t layer) {
    return layer == LAYER_REACH || layer == LAYER_HEAT;
}

/* A finished audit, ready to be drawn. */
typedef struct audit_layers {
    audit_report_t report;
    cell_columns_t columns;
} audit_layers_t;

typedef uint32_t layer_set_t;
#define LAYER_BIT(layer) ((layer_set_t)1 << (layer))

/* The layers that show when this one is chosen. */
layer_set_t layers_of_choice(layer_t choice);

typedef enum mark_kind {
    MARK_AREA,      /* the floor of `box`, tinted; a terminal hatches it with any `glyph` */
    MARK_FAN,       /* `cone` */
    MARK_LINE,      /* from `at` to `to` */
    MARK_RING,      /* level, of `radius` about `at` */
    MARK_SIGN,      /* `sign` at `at` */
    MARK_CHARACTER, /* the capsule of `mover`, lettered `glyph` */
    MARK_CONTACT,   /* `contact`, one of those of `mover` */
    MARK_LABEL,     /* `label`, beside `actor` */
    MARK_REACH,     /* the floors that `cells` stand on, and those that they do not */
    MARK_HEAT       /* the same, by how much the guards see of them */
} mark_kind_t;

enum {
    SPEECH_TICKS = 90
};

typedef struct actor_label {
    short_string_t text; /* "grik · chase" */
    const char *brief;   /* "!", where there is no room for that */
    const char *speech;  /* "Spotted!", or NULL */
    int32_t speech_age;
    float suspicion; /* from 0 to 1, while a guard makes up its mind */
    bool is_routine, is_alert, is_fighting;
} actor_label_t;

typedef struct stroke {
    float width; /* in pixels of a picture 720 high */
    float dash;  /* metres from one to the next; 0 for a solid line */
    float phase; /* slides the dashes on, by a fraction of that */
    bool on_floor, outlined, on_top;
    bool joins_actors; /* it runs from `actor` to `other`, and keeps off them both */
    bool has_head;     /* an arrow's, at `to` */
} stroke_t;

/* Its pointers last only for the call. */
typedef struct mark {
    mark_kind_t kind;
    uint32_t colour; /* 0xRRGGBB */
    float opacity;
    bool is_minor; /* it gives way, or is left out, where there is little room */
    sc_vec3 at, to;
    float radius;
    sc_aabb box;
    stroke_t stroke;
    uint32_t glyph;
    sign_t sign;
    int32_t actor, other;
    const prop_t *prop; /* that a sign stands for, or NULL */
    const sc_vision_cone *cone;
    const sc_mover *mover;
    const sc_contact *contact;
    const actor_label_t *label;
    const cell_columns_t *cells;
} mark_t;

typedef struct overlay_input {
    const tick_view_t *tick_view;
    int32_t guard; /* the watched one, or SC_NO_GUARD */
    layer_set_t layers;
    /* These may be left out. With no timeline, a trail shows the last two seconds. */
    timeline_t trail;
    const tick_view_t *ghost; /* the other run of a comparison */
    timeline_t ghost_trail;
    int32_t ticks_behind, ticks_ahead; /* how much of each timeline */
    const audit_layers_t *audit;
} overlay_input_t;

typedef void mark_fn(void *context, const mark_t *mark);

/* Gives `draw` the marks of the input's layers, from the least telling to the most. Of characters
 * and of labels the most telling comes first, to get the best place. */
void overlays_draw(const overlay_input_t *input, mark_fn *draw, void *context);

#endif
