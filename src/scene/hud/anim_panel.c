/* The animation's state machine: four states, each as full as its share of the pose. */
#include "scene/hud/panels.h"
#include "view/language.h"
#include "view/text.h"

#define PANEL_WIDTH 300.0f
#define STATE_WIDTH 70.0f
#define STATE_HEIGHT 28.0f
#define BRIEF_ZOOM 0.78f

/* The states on the ground are in a row, and any of them can jump. */
static const struct {
    vec2_t at; /* from the panel's top middle */
    uint32_t colour;
} STATES[] = {
    [SC_MOTION_IDLE] = {{-102, 90}, PALETTE_SKY},
    [SC_MOTION_WALK] = {{0, 90}, PALETTE_GREEN},
    [SC_MOTION_RUN] = {{102, 90}, PALETTE_ORANGE},
    [SC_MOTION_JUMP] = {{0, 28}, PALETTE_PINK},
};

static const struct link {
    sc_motion a, b;
    vec2_t at_a, at_b;
} LINKS[] = {
    {SC_MOTION_IDLE, SC_MOTION_WALK, {-64, 90}, {-38, 90}},
    {SC_MOTION_WALK, SC_MOTION_RUN, {38, 90}, {64, 90}},
    {SC_MOTION_IDLE, SC_MOTION_JUMP, {-92, 72}, {-38, 36}},
    {SC_MOTION_WALK, SC_MOTION_JUMP, {0, 73}, {0, 45}},
    {SC_MOTION_RUN, SC_MOTION_JUMP, {92, 72}, {38, 36}},
};

static uint32_t colour_of(sc_motion motion) {
    return motion < COUNT_OF(STATES) ? STATES[motion].colour : PALETTE_VIOLET;
}

static float weight_of(const sc_anim *anim, sc_motion motion) {
    return (anim->state == motion ? anim->weight : 0) +
           (anim->from == motion ? 1 - anim->weight : 0);
}

static void draw_link(const hud_t *hud, const sc_anim *anim, const struct link *link) {
    const bool blending = anim->weight < 1;
    if (blending && anim->from == link->a && anim->state == link->b) {
        hud_arrow(hud, link->at_a, link->at_b, 3, rgb(HUD_TEXT));
    } else if (blending && anim->from == link->b && anim->state == link->a) {
        hud_arrow(hud, link->at_b, link->at_a, 3, rgb(HUD_TEXT));
    } else {
        const vec2_t middle = vec2_lerp(link->at_a, link->at_b, 0.5f);
        hud_arrow(hud, middle, link->at_a, 1.4f, rgb(HUD_FAINT));
        hud_arrow(hud, middle, link->at_b, 1.4f, rgb(HUD_FAINT));
    }
}

static void draw_state(const hud_t *hud, const sc_anim *anim, sc_motion motion) {
    const float fraction = weight_of(anim, motion);
    const uint32_t colour = STATES[motion].colour;
    const sdf_shape_t pill =
        sdf_box(rect_around(STATES[motion].at, STATE_WIDTH, STATE_HEIGHT), STATE_HEIGHT);
    canvas_fill(&hud->canvas, sdf_blurred(sdf_grown(pill, 2), 10),
                hud_colour(colour, fraction * 0.45f));
    canvas_fill(&hud->canvas, pill, rgba_mix(rgb(0x2a2848), rgb(colour), fraction));
    canvas_fill(&hud->canvas, sdf_stroked(pill, 1.6f), hud_colour(colour, 0.55f + fraction));
    hud_text(hud, STATES[motion].at,
             (hud_text_style_t){14, fraction > 0.5f ? PALETTE_INK : HUD_TEXT, .bold = true,
                                .align = ALIGN_MIDDLE, .max_width = STATE_WIDTH - 8},
             tr(SC_MOTION_NAMES[motion]));
}

static void draw_weight(const hud_t *hud, const sc_anim *anim, rect_t row) {
    short_string_t blend = short_string_of("%s", tr(SC_MOTION_NAMES[anim->state]));
    if (anim->weight < 1) {
        blend = short_string_of("%s → %s", tr(SC_MOTION_NAMES[anim->from]), blend.text);
    }
    hud_text(hud, xy(row.left, row.top), (hud_text_style_t){14, HUD_TEXT, .bold = true},
             blend.text);
    hud_text(hud, xy(row.right, row.top), (hud_text_style_t){13, HUD_SOFT, .align = ALIGN_RIGHT},
             short_string_of(tr("weight %.2f"), (double)anim->weight).text);
    hud_meter(hud, (rect_t){row.left, row.bottom - 9, row.right, row.bottom}, anim->weight,
              colour_of(anim->state));
}

rect_t draw_anim_panel(const hud_t *hud, vec2_t top_right, bool brief) {
    const sc_anim *anim = tick_view_anim(hud->tick_view);
    const float zoom = brief ? BRIEF_ZOOM : 1;
    const char *clip = tick_view_hero_cycle(hud->tick_view).clip;
    const rect_t panel = rect_at(top_right.x - PANEL_WIDTH * zoom, top_right.y, PANEL_WIDTH * zoom,
                                 (clip ? 186.0f : 164.0f) * zoom);
    hud_panel(hud, panel);

    hud_t inside = *hud;
    inside.canvas = canvas_zoomed(&hud->canvas, xy(rect_centre(panel).x, panel.top), zoom);
    for (size_t i = 0; i < COUNT_OF(LINKS); i++) {
        draw_link(&inside, anim, &LINKS[i]);
    }
    for (sc_motion motion = SC_MOTION_IDLE; motion < COUNT_OF(STATES); motion++) {
        draw_state(&inside, anim, motion);
    }
    draw_weight(&inside, anim, (rect_t){-136, 126, 136, 150});
    if (clip) {
        hud_text(&inside, xy(-136, 168), (hud_text_style_t){13, HUD_SOFT, .max_width = 272}, clip);
    }
    return panel;
}
