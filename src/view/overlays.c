/* The overlays: a function for each, and a row in the table at the end. */
#include "view/overlays.h"

#include "base/rng.h"
#include "game/guard/sight.h"
#include "view/explain.h"
#include "view/language.h"
#include "view/palette.h"
#include "view/panels.h"

#define TELEPORT_METRES 2.0f /* a longer move in one tick leaves no trail */
#define AIM_METRES 1.6f
#define IN_WALL_METRES 0.15f /* by which the camera's arm outruns its free length */

enum {
    ARC_FADE_TICKS = 90,
    CROWD = 6 /* with more guards than this, only the watched one's mode is spelt out */
};

typedef struct painter {
    const overlay_input_t *input;
    const tick_view_t *tick_view;
    const sc_game_state *game;
    mark_fn *draw;
    void *context;
    bool is_alone; /* the layer being drawn is the only one that was chosen */
} painter_t;

static void paint(const painter_t *painter, mark_t mark) {
    painter->draw(painter->context, &mark);
}

static void paint_line(const painter_t *painter, mark_t style, sc_vec3 from, sc_vec3 to) {
    style.kind = MARK_LINE;
    style.at = from;
    style.to = to;
    paint(painter, style);
}

static mark_t sign_mark(sign_t sign, sc_vec3 at) {
    return (mark_t){MARK_SIGN, SIGNS[sign].colour, 1, .at = at, .sign = sign};
}

static bool is_minor(const painter_t *painter, int32_t guard) {
    return guard != painter->input->guard && !painter->is_alone;
}

static uint32_t colour_of_guard(const painter_t *painter, int32_t guard) {
    return PALETTE_GUARD_MODES[painter->game->guards[guard].mode];
}

/* ---- Props ----------------------------------------------------------------------------------- */

static void paint_prop(void *context, const prop_t *prop) {
    mark_t mark = sign_mark(prop->sign, prop->at);
    mark.prop = prop;
    paint(context, mark);
}

static void overlay_props(const painter_t *painter) {
    painter_t own = *painter;
    props_visit(painter->tick_view, paint_prop, &own);
}

static void paint_trigger_box(void *context, const prop_t *prop) {
    if (prop->trigger && prop->trigger->shape == SC_TRIGGER_BOX) {
        paint(context, (mark_t){MARK_AREA, SIGNS[prop->sign].colour,
                                prop->sign == SIGN_PLATE ? 0.05f : 0.15f, .box = prop->box,
                                .stroke = {.width = 1.6f},
                                .glyph = prop->sign == SIGN_HAZARD ? SIGNS[SIGN_HAZARD].glyph : 0});
    }
}

static void overlay_trigger_boxes(const painter_t *painter) {
    painter_t own = *painter;
    props_visit(painter->tick_view, paint_trigger_box, &own);
}

/* ---- Routes ---------------------------------------------------------------------------------- */

static const stroke_t LEG = {2, 0.44f, .on_floor = true, .outlined = true};

static void overlay_patrol(const painter_t *painter, int32_t guard) {
    const sc_patrol_path route = sc_game_state_patrol(painter->game, (uint32_t)guard);
    const sc_guard_desc *desc =
        sc_guard_defs_desc(painter->game->level->guard_defs, painter->game->guards[guard].kind);
    mark_t mark = {MARK_RING, PALETTE_ROUTE, 0.7f, is_minor(painter, guard), .stroke = LEG};
    for (uint32_t i = 0; i < route.count && route.count > 1; i++) {
        paint_line(painter, mark, route.points[i], route.points[(i + 1) % route.count]);
    }
    mark.radius = 0.15f;
    mark.stroke = (stroke_t){2, .on_floor = true};
    for (uint32_t i = 0; i < desc->patrol_count; i++) {
        mark.at = desc->patrol[i];
        paint(painter, mark);
    }
}

/* The way round that it has planned, and the crumbs that will lead it back. */
static void overlay_path(const painter_t *painter, int32_t index) {
    const sc_guard *guard = &painter->game->guards[index];
    const sc_path_follower *path = &guard->path;
    const mark_t leg = {MARK_LINE, colour_of_guard(painter, index), 0.8f, is_minor(painter, index),
                        .stroke = LEG};
    const bool is_planned = path->kind == SC_FOLLOW_DETOUR || path->kind == SC_FOLLOW_PARTIAL;
    for (uint32_t i = path->next; is_planned && i < path->count; i++) {
        paint_line(painter, leg, path->points[i],
                   i == path->next ? guard->mover.foot : path->points[i - 1]);
    }
    for (uint32_t i = 0; i < guard->crumb_count; i++) {
        mark_t crumb = sign_mark(SIGN_CRUMB, guard->crumbs[i]);
        crumb.is_minor = leg.is_minor;
        paint(painter, crumb);
    }
}

static void paint_timeline(const painter_t *painter, timeline_t trail, uint32_t colour) {
    const int32_t tick = tick_view_tick(painter->tick_view);
    const int32_t last = mini(tick + painter->input->ticks_ahead, trail.count - 1);
    const mark_t style = {MARK_LINE, colour, 0.6f, .stroke = {.width = 2}};
    for (int32_t i = maxi(tick - painter->input->ticks_behind, 0); i < last; i++) {
        if (vec_distance(trail.ticks[i].foot, trail.ticks[i + 1].foot) < TELEPORT_METRES) {
            paint_line(painter, style, trail.ticks[i].foot, trail.ticks[i + 1].foot);
        }
    }
}

/* A timeline is of the first hero alone. */
static void overlay_trail(const painter_t *painter) {
    const uint32_t slot = tick_view_followed(painter->tick_view);
    if (slot == 0 && painter->input->trail.count > 0) {
        paint_timeline(painter, painter->input->ghost_trail, PALETTE_GHOST);
        paint_timeline(painter, painter->input->trail, PALETTE_TRAIL);
        return;
    }
    const hero_effects_t *own = tick_view_hero_effects(painter->tick_view, slot);
    for (uint32_t i = 1; i < own->trail_count; i++) {
        const float freshness = 1 - (float)(own->trail_count - i) / TRAIL_POINTS;
        const mark_t style = {MARK_LINE, PALETTE_TRAIL, 0.6f * freshness,
                              .stroke = {.width = 1 + 1.5f * freshness}};
        paint_line(painter, style, own->trail[i - 1], own->trail[i]);
    }
}

static void overlay_stone_arcs(const painter_t *painter) {
    for (uint32_t slot = 0; slot < painter->game->header->hero_count; slot++) {
        const hero_effects_t *own = tick_view_hero_effects(painter->tick_view, slot);
        const mark_t style = {MARK_LINE,
                              SIGNS[SIGN_STONE].colour,
                              1 - (float)own->arc_age / ARC_FADE_TICKS,
                              .stroke = {2.4f, 0.25f, .joins_actors = true},
                              .actor = sc_hero_actor(slot),
                              .other = sc_hero_actor(slot)};
        for (uint32_t i = 0; i < own->arc_count && style.opacity > 0; i++) {
            paint_line(painter, style, own->arc[i],
                       i + 1 < own->arc_count ? own->arc[i + 1]
                                              : painter->game->heroes[slot].stone.at);
        }
    }
}

/* Only flight follows the aim, so it is faint until the hero leaves the ground. */
static void overlay_aim(const painter_t *painter) {
    const sc_hero *hero = tick_view_hero(painter->tick_view);
    if (!hero->slot.present || sc_hero_is_absent(hero)) {
        return;
    }
    const sc_vec3 aim = sc_aim_direction(tick_view_camera(painter->tick_view)->aim);
    const sc_vec3 chest = vec_add_y(hero->mover.foot, 0.55f * hero->mover.height);
    mark_t sight = sign_mark(SIGN_AIM, vec_mul_add(chest, aim, AIM_METRES));
    sight.opacity = hero->mover.grounded ? 0.3f : 0.7f;
    paint_line(
        painter,
        (mark_t){MARK_LINE, sight.colour, sight.opacity, true, .stroke = {1.3f, .dash = 0.11f}},
        vec_mul_add(chest, aim, hero->mover.radius + 0.3f), vec_mul_add(sight.at, aim, -0.2f));
    paint(painter, sight);
}

/* ---- What guards see and hear ---------------------------------------------------------------- */

static void overlay_noise(const painter_t *painter) {
    const effects_state_t *effects = painter->tick_view->effects;
    for (uint32_t i = 0; i < effects->ring_count; i++) {
        const noise_ring_t *noise = &effects->rings[i];
        const float left = 1 - (float)(noise->age + 1) / (RING_TICKS + 1);
        const bool is_step = noise->kind == SC_EVENT_FOOTSTEP;
        const bool is_newest = i + 1 == effects->ring_count;
        paint(painter,
              (mark_t){MARK_RING, noise->kind == SC_EVENT_SHOUT ? PALETTE_RED : PALETTE_NOISE,
                       (is_step ? 0.6f : 1) * left,
                       .is_minor = is_step && (!is_newest || painter->input->guard == SC_NO_GUARD),
                       .at = noise->centre, .radius = noise->radius * (1 - left * left * left),
                       .stroke = {1 + 2 * left, .on_floor = true}});
    }
}

static void paint_fan(const painter_t *painter, int32_t guard) {
    const sc_vision_cone cone = sc_vision_cone_of(painter->game, (uint32_t)guard);
    paint(painter, (mark_t){MARK_FAN, colour_of_guard(painter, guard), 1,
                            .is_minor = guard != painter->input->guard, .cone = &cone});
}

static void overlay_fans(const painter_t *painter) {
    for (int32_t guard = BEFORE_GUARDS; tick_view_next_actor(painter->tick_view, &guard);) {
        if (guard != painter->input->guard) {
            paint_fan(painter, guard);
        }
    }
    if (painter->input->guard != SC_NO_GUARD) {
        paint_fan(painter, painter->input->guard);
    }
}

/* A line to the hero that it sees, or else the place that it remembers. */
static void overlay_sight(const painter_t *painter, int32_t guard) {
    const sc_perception *perception = &painter->game->guards[guard].perception;
    const sc_reason *sight = sc_sight_reason(&painter->game->log, guard);
    if (sight && sc_sight_sees(sight->code)) {
        const sc_mover *hero = &painter->game->heroes[perception->target].mover;
        const mark_t style = {MARK_LINE,
                              colour_of_guard(painter, guard),
                              1,
                              .stroke = {3, 0.3f, cycle_of(tick_view_tick(painter->tick_view), 16),
                                         .outlined = true, .joins_actors = true, .has_head = true},
                              .actor = guard,
                              .other = sc_hero_actor(perception->target)};
        paint_line(painter, style, sc_vision_cone_of(painter->game, (uint32_t)guard).eye,
                   sight->code == SC_SIGHT_CLEAR ? sight->at : vec_add_y(hero->foot, hero->height));
    } else if (perception->remembers) {
        paint(painter, sign_mark(SIGN_REMEMBERED, perception->place));
    }
}

/* ---- The camera ------------------------------------------------------------------------------ */

static void overlay_arm(const painter_t *painter) {
    const sc_camera *camera = tick_view_camera(painter->tick_view);
    const mark_t free = {MARK_LINE, PALETTE_ARM_FREE, 0.85f, .stroke = {2, .on_top = true}};
    const mark_t blocked = {MARK_LINE, PALETTE_ARM_BLOCKED, 0.85f,
                            .stroke = {2, 0.3f, .on_top = true}};
    paint_line(painter, free, camera->pivot, camera->stop);
    if (arm_reading(camera).is_blocked) {
        paint_line(painter, blocked, camera->stop, camera->wanted);
    }
}

static void overlay_camera(const painter_t *painter) {
    const sc_camera *camera = tick_view_camera(painter->tick_view);
    if (arm_reading(camera).is_blocked) {
        paint(painter, sign_mark(SIGN_CAMERA_WANTED, camera->wanted));
    }
    if (painter->input->ghost) {
        paint(painter,
              sign_mark(SIGN_GHOST_CAMERA, tick_view_camera(painter->input->ghost)->position));
    }
    mark_t lens = sign_mark(SIGN_CAMERA, camera->position);
    lens.colour = camera->arm > camera->free + IN_WALL_METRES ? PALETTE_ARM_BLOCKED : lens.colour;
    lens.radius = painter->game->params.camera.radius;
    paint(painter, lens);
}

/* ---- Characters ------------------------------------------------------------------------------ */

static mark_t character_mark(const tick_view_t *tick_view, int32_t actor) {
    const sc_mover *mover = sc_game_state_mover(tick_view->game, actor);
    mark_t mark = {MARK_CHARACTER, .opacity = 1, .at = mover->foot, .actor = actor, .mover = mover};
    if (actor >= 0) {
        mark.colour = PALETTE_GUARD_MODES[tick_view->game->guards[actor].mode];
        mark.glyph = 'G';
    } else if (actor == tick_view_hero_actor(tick_view)) {
        mark.colour = palette_capsule(mover);
        mark.glyph = '@';
    } else {
        mark.colour = PALETTE_HEROES[sc_hero_slot(actor)];
        mark.glyph = '1' + sc_hero_slot(actor);
    }
    return mark;
}

static void overlay_characters(const painter_t *painter) {
    const tick_view_t *tick_view = painter->tick_view;
    const int32_t followed = tick_view_hero_actor(tick_view);
    if (tick_view_hero(tick_view)->slot.present) {
        paint(painter, character_mark(tick_view, followed));
    }
    for (int32_t actor = BEFORE_HEROES; tick_view_next_actor(tick_view, &actor);) {
        mark_t mark = character_mark(tick_view, actor);
        mark.is_minor = actor != painter->input->guard;
        if (actor != followed) {
            paint(painter, mark);
        }
    }
}

/* Those of the other run who are not where they are in this one. */
static void overlay_ghosts(const painter_t *painter) {
    const tick_view_t *ghost = painter->input->ghost;
    for (int32_t actor = BEFORE_HEROES; ghost && tick_view_next_actor(ghost, &actor);) {
        const sc_mover *own = sc_game_state_mover(painter->game, actor);
        mark_t mark = character_mark(ghost, actor);
        mark.colour = PALETTE_GHOST;
        mark.glyph = actor >= 0 ? 'g' : 'B';
        mark.is_minor = true;
        if (!own || vec_distance(own->foot, mark.at) > 0) {
            paint(painter, mark);
        }
    }
}

static void overlay_contacts(const painter_t *painter) {
    const sc_hero *hero = tick_view_hero(painter->tick_view);
    const bool shows = hero->slot.present && !sc_hero_is_absent(hero);
    for (uint32_t i = 0; shows && i < hero->mover.contact_count; i++) {
        const sc_contact *contact = &hero->mover.contacts[i];
        paint(painter, (mark_t){MARK_CONTACT, PALETTE_CONTACTS[contact->kind], 1,
                                .actor = tick_view_hero_actor(painter->tick_view),
                                .mover = &hero->mover, .contact = contact});
    }
}

/* ---- Labels ---------------------------------------------------------------------------------- */

static actor_label_t label_of_guard(const painter_t *painter, int32_t index) {
    static const char *const BRIEFS[SC_GUARD_MODES] = {
        [SC_GUARD_PATROL] = "·", [SC_GUARD_RETURN] = "«", [SC_GUARD_SUSPECT] = "?",
        [SC_GUARD_FLEE] = "»",   [SC_GUARD_CHASE] = "!",  [SC_GUARD_ATTACK] = "!!"};
    const sc_game_state *game = painter->game;
    const sc_guard *guard = &game->guards[index];
    const mode_change_t *change = &painter->tick_view->effects->changes[index];
    actor_label_t label = {short_string_of("%s", guard_doing(game, index)),
                           BRIEFS[guard->mode],
                           .speech_age = change->age,
                           .is_routine = guard->mode == SC_GUARD_PATROL && guard->stun_ticks == 0,
                           .is_alert = guard->mode >= SC_GUARD_SUSPECT,
                           .is_fighting = guard->mode >= SC_GUARD_CHASE};
    if (!label.is_fighting) {
        const float needed = sc_game_state_guard_params(game, (uint32_t)index).guard.spot_time;
        label.suspicion = minf(guard->perception.seen_time / maxf(needed, 1e-3f), 1);
    }
    if (is_minor(painter, index) && game->header->guard_count > CROWD) {
        label.text = short_string_of("%s", label.brief);
        return label;
    }
    if (!is_minor(painter, index) && game->header->guard_count > 1) {
        label.text = guard_heading(game, index);
    }
    if (guard->stun_ticks == 0 && change->shout_age < SPEECH_TICKS) {
        label.speech = tr("Over here!");
        label.speech_age = change->shout_age;
    } else if (guard->stun_ticks == 0 && change->age < SPEECH_TICKS) {
        label.speech = bubble_text(change->from, change->to, change->sees);
    }
    return label;
}

static void paint_label(const painter_t *painter, int32_t actor) {
    const char *name = sc_actor_name(painter->game->level, actor);
    const actor_label_t label =
        actor >= 0 ? label_of_guard(painter, actor)
                   : (actor_label_t){short_string_of("%s", name), .brief = "@", .is_routine = true};
    mark_t mark = character_mark(painter->tick_view, actor);
    mark.kind = MARK_LABEL;
    mark.is_minor = is_minor(painter, actor);
    mark.label = &label;
    paint(painter, mark);
}

static void overlay_labels(const painter_t *painter) {
    const int32_t followed = tick_view_hero_actor(painter->tick_view);
    if (painter->input->guard != SC_NO_GUARD) {
        paint_label(painter, painter->input->guard);
    }
    for (int32_t actor = BEFORE_HEROES; tick_view_next_actor(painter->tick_view, &actor);) {
        if (actor != painter->input->guard && actor != followed) {
            paint_label(painter, actor);
        }
    }
}

/* ---- The audit ------------------------------------------------------------------------------- */

/* Those to each trigger and lantern would hide the floor. */
static void paint_found_routes(const painter_t *painter, const audit_report_t *report) {
    const mark_t style = {MARK_LINE, PALETTE_WHITE, 1, .stroke = {.width = 2}};
    for (const audit_check_t *check = report->checks; check < report->checks + report->check_count;
         check++) {
        const route_t *route = &check->run.route;
        const bool shows = check->subject == AUDIT_GOAL || check->subject == AUDIT_CONDITION;
        for (uint32_t i = 1; shows && check->found && i < route->ticks.count; i++) {
            if (!route_at(route, i)->placed) {
                paint_line(painter, style, route_at(route, i - 1)->foot, route_at(route, i)->foot);
            }
        }
    }
}

static void overlay_reach(const painter_t *painter) {
    const audit_layers_t *audit = painter->input->audit;
    if (audit) {
        paint(painter, (mark_t){MARK_REACH, PALETTE_REACH, 0.4f, .cells = &audit->columns});
        paint_found_routes(painter, &audit->report);
    }
}

static void overlay_heat(const painter_t *painter) {
    if (painter->input->audit) {
        paint(painter,
              (mark_t){MARK_HEAT, PALETTE_REACH, 0.4f, .cells = &painter->input->audit->columns});
    }
}

/* ---- The table ------------------------------------------------------------------------------- */

/* It is drawn once, or else for each guard that is present. */
static const struct overlay {
    layer_t layer;
    void (*once)(const painter_t *painter);
    void (*for_guard)(const painter_t *painter, int32_t guard);
} OVERLAYS[] = {
    {LAYER_REACH, .once = overlay_reach},
    {LAYER_HEAT, .once = overlay_heat},
    {LAYER_CHARACTERS, .once = overlay_trigger_boxes},
    {LAYER_ROUTES, .for_guard = overlay_patrol},
    {LAYER_FANS, .once = overlay_noise},
    {LAYER_CAMERA, .once = overlay_arm},
    {LAYER_FANS, .once = overlay_fans},
    {LAYER_ROUTES, .once = overlay_trail},
    {LAYER_ROUTES, .for_guard = overlay_path},
    {LAYER_ROUTES, .once = overlay_stone_arcs},
    {LAYER_ROUTES, .once = overlay_aim},
    {LAYER_FANS, .for_guard = overlay_sight},
    {LAYER_PROPS, .once = overlay_props},
    {LAYER_CAMERA, .once = overlay_camera},
    {LAYER_CHARACTERS, .once = overlay_characters},
    {LAYER_CHARACTERS, .once = overlay_ghosts},
    {LAYER_CHARACTERS, .once = overlay_contacts},
    {LAYER_LABELS, .once = overlay_labels},
};

const char *const LAYER_NAMES[LAYER_KINDS] = {
    [LAYER_USUAL] = TR_LATER("all layers"), [LAYER_FANS] = TR_LATER("fans"),
    [LAYER_ROUTES] = TR_LATER("routes"),    [LAYER_CAMERA] = TR_LATER("camera"),
    [LAYER_LABELS] = TR_LATER("labels"),    [LAYER_REACH] = TR_LATER("reach"),
    [LAYER_HEAT] = TR_LATER("heat"),        [LAYER_CHARACTERS] = TR_LATER("no layers")};

layer_set_t layers_of_choice(layer_t choice) {
    const layer_set_t usual = LAYER_BIT(LAYER_FANS) | LAYER_BIT(LAYER_ROUTES) |
                              LAYER_BIT(LAYER_CAMERA) | LAYER_BIT(LAYER_LABELS);
    return LAYER_BIT(LAYER_CHARACTERS) | LAYER_BIT(LAYER_PROPS) | LAYER_BIT(choice) |
           (choice == LAYER_USUAL ? usual : 0);
}

void overlays_draw(const overlay_input_t *input, mark_fn *draw, void *context) {
    const painter_t painter = {
        input, input->tick_view, input->tick_view->game,
        draw,  context,          .is_alone = !(input->layers & LAYER_BIT(LAYER_USUAL))};
    for (const struct overlay *row = OVERLAYS; row < OVERLAYS + COUNT_OF(OVERLAYS); row++) {
        if (!(input->layers & LAYER_BIT(row->layer))) {
            continue;
        }
        if (row->once) {
            row->once(&painter);
        }
        for (int32_t guard = BEFORE_GUARDS;
             row->for_guard && tick_view_next_actor(input->tick_view, &guard);) {
            row->for_guard(&painter, guard);
        }
    }
}
