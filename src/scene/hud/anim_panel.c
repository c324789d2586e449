/* The animation's state machine: four states, each as full as its share of the pose. */
#include "scene/hud/panels.h"
#include "view/language.h"
#include "view/text.h"

#define PANEL_WIDTH 300.0f
#define STATE_WIDTH 70.0f
#define STATE_HEIGHT 28.0f
#define BRIEF_ZOOM 0.78f

/* From the panel's top middle. The gaits are in a row, and any of them can jump. */
static const vec2_t PLACES[GRAPH_STATES] = {{-102, 90}, {0, 90}, {102, 90}, {0, 28}};

static const struct link {
    int32_t a, b;
    vec2_t at_a, at_b;
} LINKS[] = {
    {SC_MOTION_IDLE, SC_MOTION_WALK, {-64, 90}, {-38, 90}},
    {SC_MOTION_WALK, SC_MOTION_RUN, {38, 90}, {64, 90}},
    {SC_MOTION_IDLE, SC_MOTION_JUMP, {-92, 72}, {-38, 36}},
    {SC_MOTION_WALK, SC_MOTION_JUMP, {0, 73}, {0, 45}},
    {SC_MOTION_RUN, SC_MOTION_JUMP, {92, 72}, {38, 36}},
};

static void draw_link(const hud_t *hud, const anim_graph_t *graph, const struct link *link) {
    if (graph->from == link->a && graph->to == link->b) {
        hud_arrow(hud, link->at_a, link->at_b, 3, rgb(HUD_TEXT));
    } else if (graph->from == link->b && graph->to == link->a) {
        hud_arrow(hud, link->at_b, link->at_a, 3, rgb(HUD_TEXT));
    } else {
        const vec2_t middle = vec2_lerp(link->at_a, link->at_b, 0.5f);
        hud_arrow(hud, middle, link->at_a, 1.4f, rgb(HUD_FAINT));
        hud_arrow(hud, middle, link->at_b, 1.4f, rgb(HUD_FAINT));
    }
}

static void draw_state(const hud_t *hud, const graph_state_t *state, vec2_t at) {
    const float fraction = state->share;
    const uint32_t colour = state->colour;
    const sdf_shape_t pill = sdf_box(rect_around(at, STATE_WIDTH, STATE_HEIGHT), STATE_HEIGHT);
    canvas_fill(&hud->canvas, sdf_blurred(sdf_grown(pill, 2), 10),
                hud_colour(colour, fraction * 0.45f));
    canvas_fill(&hud->canvas, pill, rgba_mix(rgb(0x2a2848), rgb(colour), fraction));
    canvas_fill(&hud->canvas, sdf_stroked(pill, 1.6f), hud_colour(colour, 0.55f + fraction));
    hud_text(hud, at,
             (hud_text_style_t){14, fraction > 0.5f ? PALETTE_INK : HUD_TEXT, .bold = true,
                                .align = ALIGN_MIDDLE, .max_width = STATE_WIDTH - 8},
             state->name);
}

static void draw_weight(const hud_t *hud, const anim_graph_t *graph, rect_t row) {
    hud_text(hud, xy(row.left, row.top), (hud_text_style_t){14, HUD_TEXT, .bold = true},
             graph->blend.text);
    hud_text(hud, xy(row.right, row.top), (hud_text_style_t){13, HUD_SOFT, .align = ALIGN_RIGHT},
             short_string_of(tr("weight %.2f"), (double)graph->weight).text);
    hud_meter(hud, (rect_t){row.left, row.bottom - 9, row.right, row.bottom}, graph->weight,
              graph->states[graph->to].colour);
}

rect_t draw_anim_panel(const hud_t *hud, rect_t room, bool brief) {
    const anim_graph_t graph = anim_graph(hud->tick_view);
    const float zoom = brief ? BRIEF_ZOOM : 1;
    const char *clip = graph.cycle.clip;
    const rect_t panel = rect_at(room.right - PANEL_WIDTH * zoom, room.top, PANEL_WIDTH * zoom,
                                 (clip ? 186.0f : 164.0f) * zoom);
    hud_panel(hud, panel);

    hud_t inside = *hud;
    inside.canvas = canvas_zoomed(&hud->canvas, xy(rect_centre(panel).x, panel.top), zoom);
    for (size_t i = 0; i < COUNT_OF(LINKS); i++) {
        draw_link(&inside, &graph, &LINKS[i]);
    }
    for (size_t i = 0; i < GRAPH_STATES; i++) {
        draw_state(&inside, &graph.states[i], PLACES[i]);
    }
    draw_weight(&inside, &graph, (rect_t){-136, 126, 136, 150});
    if (clip) {
        hud_text(&inside, xy(-136, 168), (hud_text_style_t){13, HUD_SOFT, .max_width = 272}, clip);
    }
    return panel;
}
