#include "view/panels.h"

#include "base/timestep.h"
#include "game/guard/sight.h"
#include "game/shadow.h"
#include "view/explain.h"
#include "view/language.h"
#include "view/palette.h"

/* ---- A guard --------------------------------------------------------------------------------- */

const char *guard_doing(const sc_game_state *game, int32_t guard) {
    const sc_guard *own = &game->guards[guard];
    if (own->stun_ticks > 0) {
        return tr("stunned");
    }
    const bool has_route = sc_game_state_patrol(game, (uint32_t)guard).count > 1;
    return own->mode == SC_GUARD_PATROL && !has_route ? tr("on watch")
                                                      : tr(SC_GUARD_MODE_NAMES[own->mode]);
}

short_string_t guard_heading(const sc_game_state *game, int32_t guard) {
    return short_string_of("%s · %s", sc_actor_name(game->level, guard), guard_doing(game, guard));
}

short_string_t guard_progress(const sc_game_state *game, int32_t guard) {
    const sc_bt *tree = sc_game_state_tree(game, (uint32_t)guard);
    const sc_node_report *reports = sc_game_state_reports(game, (uint32_t)guard);
    for (uint32_t i = 0; i < sc_bt_size(tree); i++) {
        if (sc_bt_node_at(tree, i)->kind == SC_NODE_DO && reports[i].status == SC_RUNNING &&
            *bt_telling_detail(&reports[i]).text) {
            return bt_telling_detail(&reports[i]);
        }
    }
    return short_string_of("%s", guard_doing(game, guard));
}

/* The decimals that it takes for a value not to read as its limit. */
static int digits_to_tell(float value, float limit, int min) {
    static const float UNITS[] = {1, 0.1f, 0.01f, 0.001f};
    int digits = min;
    while (digits < (int)COUNT_OF(UNITS) && fabsf(value - limit) < UNITS[digits]) {
        digits++;
    }
    return digits;
}

/* Too far above or below is as much out of view as too far to one side. */
static bool fails(const sc_reason *sight, sc_reason_code test) {
    return sight->code == test || (test == SC_SIGHT_WIDE && sight->code == SC_SIGHT_TOO_STEEP);
}

static short_string_t measured(const sc_reason *sight, sc_reason_code test) {
    const char sign = fails(sight, test) ? '>' : '<';
    if (test == SC_SIGHT_TOO_FAR) {
        const int digits = digits_to_tell(sight->value, sight->limit, 2);
        return short_string_of("%.*f m %c %g", digits, (double)sight->value, sign,
                               (double)sight->limit);
    }
    if (test == SC_SIGHT_WIDE) {
        const float angle = fabsf(sight->more[0]);
        const char *steeply = sight->more[0] > 0 ? "↑ " : "↓ ";
        return short_string_of("%s%.*f° %c %g°", sight->code == SC_SIGHT_TOO_STEEP ? steeply : "",
                               digits_to_tell(angle, sight->more[1], 0), (double)angle, sign,
                               (double)sight->more[1]);
    }
    if (sight->code == SC_SIGHT_X_RAY) {
        return short_string_of("%s", tr("through a wall"));
    }
    return short_string_of("%s", sight->code == SC_SIGHT_BLOCKED ? tr("blocked") : tr("clear"));
}

sight_tests_t sight_tests(const sc_game_state *game, int32_t guard) {
    static const struct {
        const char *label;
        sc_reason_code failure;
    } TESTS[SIGHT_TESTS] = {{TR_LATER("in range"), SC_SIGHT_TOO_FAR},
                            {TR_LATER("in view"), SC_SIGHT_WIDE},
                            {TR_LATER("line of sight"), SC_SIGHT_BLOCKED}};
    const sc_reason *sight = sc_sight_reason(&game->log, guard);
    sight_tests_t made = {.seen_time = sight ? sight->more[2] : 0};
    bool is_reached = sight != NULL;
    for (size_t i = 0; i < SIGHT_TESTS; i++) {
        check_t *test = &made.tests[i];
        test->label = short_string_of("%s", tr(TESTS[i].label));
        if (is_reached) {
            is_reached = !fails(sight, TESTS[i].failure);
            test->status = is_reached ? SC_SUCCEEDED : SC_FAILED;
            test->detail = measured(sight, TESTS[i].failure);
        }
    }
    return made;
}

/* ---- The hero -------------------------------------------------------------------------------- */

arm_reading_t arm_reading(const sc_camera *camera) {
    const float full = vec_distance(camera->pivot, camera->wanted);
    return (arm_reading_t){camera->arm, full, camera->free < full - 0.01f};
}

static meter_t timer(const char *name, int32_t ticks, float seconds) {
    const int32_t full = to_ticks(seconds);
    return (meter_t){name, clampi(ticks, 0, full), (float)full, 0, PALETTE_YELLOW};
}

meter_t hero_meter(const tick_view_t *tick_view, meter_name_t name) {
    const sc_params *params = &tick_view->game->params;
    const sc_hero *hero = tick_view_hero(tick_view);
    const arm_reading_t arm = arm_reading(tick_view_camera(tick_view));
    const meter_t meters[METER_NAMES] = {
        {tr("HP"), ceil(hero->vitals.health), params->vitals.health_max, 0, PALETTE_RED},
        {tr("battery"), ceil(hero->vitals.battery), params->vitals.battery_max, 0, PALETTE_SKY},
        {tr("speed/SP"), (double)vec_xz_length(hero->velocity),
         sc_stat_speed(&params->vitals, hero->zone), 2, PALETTE_GREEN},
        timer(tr("coyote"), hero->mover.coyote_left, params->mover.coyote),
        timer(tr("buffer"), hero->mover.buffer_left, params->mover.buffer),
        timer(tr("fly hold"), hero->hold_ticks, params->hero.fly_hold),
        {tr("camera"), (double)arm.length, arm.full, 2,
         arm.is_blocked ? PALETTE_ARM_BLOCKED : PALETTE_ARM_FREE}};
    return meters[name];
}

/* The top speed is that of running, which says nothing of a flight. */
short_string_t hero_speed_text(const tick_view_t *tick_view) {
    const sc_hero *hero = tick_view_hero(tick_view);
    const meter_t speed = hero_meter(tick_view, METER_SPEED);
    return hero->mode == SC_MODE_FLY
               ? short_string_of("%.1f m/s", (double)vec_length(hero->velocity))
               : short_string_of(tr("%.1f m/s · top %.1f"), speed.value, (double)speed.full);
}

bool hero_is_shaded(const tick_view_t *tick_view, uint32_t slot) {
    for (int32_t guard = BEFORE_GUARDS; tick_view_next_actor(tick_view, &guard);) {
        if (sc_game_state_guard_params(tick_view->game, (uint32_t)guard).guard.dark_range != 1) {
            return sc_game_state_in_shadow(tick_view->game, slot);
        }
    }
    return false;
}

static hero_tag_t tag_of(const char *text, const char *brief, uint32_t colour) {
    return (hero_tag_t){short_string_of("%s", text), brief, colour};
}

size_t hero_tags(const tick_view_t *tick_view, hero_tag_t tags[MAX_HERO_TAGS]) {
    const sc_hero *hero = tick_view_hero(tick_view);
    size_t count = 0;
    if (tick_view->game->header->hero_count > 1) {
        const char *name = sc_actor_name(tick_view->game->level, tick_view_hero_actor(tick_view));
        tags[count++] = tag_of(name, name, PALETTE_HEROES[tick_view_followed(tick_view)]);
    }
    if (hero->zone != SC_ZONE_NONE) {
        const char *zone = tr(SC_ZONE_NAMES[hero->zone]);
        tags[count++] =
            (hero_tag_t){short_string_of("%s · %s", zone, tr(SC_ZONE_SOUNDS[hero->zone])), zone,
                         PALETTE_ZONES[hero->zone]};
    }
    if (hero->mover.crouched) {
        tags[count++] = tag_of(tr("crouched"), tr("crouched"), PALETTE_GREEN);
    }
    if (hero_is_shaded(tick_view, tick_view_followed(tick_view))) {
        tags[count++] = tag_of(tr("in shadow"), tr("in shadow"), PALETTE_VIOLET);
    }
    if (hero->has_lantern) {
        tags[count++] = hero->lit ? tag_of(tr("light on"), "✦", PALETTE_LANTERN)
                                  : tag_of(tr("light off"), "", PALETTE_ZONES[SC_ZONE_NONE]);
    }
    return count;
}

/* ---- Its animation --------------------------------------------------------------------------- */

static int32_t place_in_graph(sc_motion motion) {
    return mini((int32_t)motion, GRAPH_STATES - 1);
}

anim_graph_t anim_graph(const tick_view_t *tick_view) {
    static const uint32_t COLOURS[GRAPH_STATES] = {PALETTE_SKY, PALETTE_GREEN, PALETTE_ORANGE,
                                                   PALETTE_PINK};
    const sc_anim *anim = tick_view_anim(tick_view);
    const sc_motion from = anim->weight < 1 ? anim->from : anim->state;
    anim_graph_t graph = {.from = place_in_graph(from),
                          .to = place_in_graph(anim->state),
                          .blend = short_string_of("%s", tr(SC_MOTION_NAMES[anim->state])),
                          .weight = anim->weight,
                          .cycle = tick_view_hero_cycle(tick_view)};
    for (int32_t i = 0; i < GRAPH_STATES; i++) {
        graph.states[i] = (graph_state_t){tr(SC_MOTION_NAMES[i]), COLOURS[i], 0};
    }
    graph.states[graph.from].name = tr(SC_MOTION_NAMES[from]);
    graph.states[graph.from].share = 1 - anim->weight;
    graph.states[graph.to].name = tr(SC_MOTION_NAMES[anim->state]);
    graph.states[graph.to].share += anim->weight;
    if (from != anim->state) {
        graph.blend = short_string_of("%s → %s", tr(SC_MOTION_NAMES[from]), graph.blend.text);
    }
    return graph;
}
