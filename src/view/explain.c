#include "view/explain.h"

#include "view/explain_bt.h"
#include "view/language.h"
#include "view/template.h"

/* Something to say of the hero on a tick when it decided nothing. */
static short_string_t describe_hero(const tick_view_t *tick_view) {
    const sc_hero *hero = &tick_view->game.state->hero;
    const float speed = vec_xz_length(hero->velocity);
    const sc_reason numbers = {.value = speed,
                               .more = {(float)hero->mover.air_ticks, hero->velocity.y,
                                        (float)tick_view->game.state->vitals.battery}};
    if (hero->mode == SC_MODE_FLY) {
        return template_fill(TR_LATER("Flying at {value m/s}, with {2 whole} in the battery."),
                             tick_view, &numbers);
    }
    if (!hero->mover.grounded) {
        return template_fill(
            hero->velocity.y < 0
                ? TR_LATER("In the air for {0 ticks}: {value m/s} across, {-1 m/s} downward.")
                : TR_LATER("In the air for {0 ticks}: {value m/s} across, {1 m/s} upward."),
            tick_view, &numbers);
    }
    return template_fill(TR_LATER("On the ground, moving at {value m/s}."), tick_view, &numbers);
}

static bool is_about_moving(const sc_reason *reason) {
    return reason->actor == SC_HERO && reason->code <= SC_ON_PAD;
}

void explain_tick(const tick_view_t *tick_view, int32_t guard, explain_fn *emit, void *context) {
    const sc_log *log = &tick_view->game.log;
    bool moving_explained = false;
    for (uint32_t i = 0; i < log->reason_count; i++) {
        moving_explained = moving_explained || is_about_moving(&log->reasons[i]);
    }
    for (int32_t rank = SEVERITY_DECISIVE; rank >= SEVERITY_ROUTINE; rank--) {
        for (uint32_t i = 0; i < log->reason_count; i++) {
            const sc_reason *reason = &log->reasons[i];
            const bool wanted =
                rank > SEVERITY_ROUTINE || reason->actor == SC_HERO || reason->actor == guard;
            if ((int32_t)reason_severity(reason->code) == rank && wanted) {
                emit(context, (severity_t)rank, explain_reason(tick_view, reason).text);
            }
        }
    }
    if (!moving_explained) {
        emit(context, SEVERITY_ROUTINE, describe_hero(tick_view).text);
    }
    if (guard != SC_NO_GUARD) {
        explain_bt(tick_view, (uint32_t)guard, emit, context);
    }
}
