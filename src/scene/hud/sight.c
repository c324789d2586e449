/* The three tests of a guard's sight, in the order that they are made. */
#include "game/guard/sight.h"
#include "scene/hud/panels.h"
#include "view/language.h"
#include "view/text.h"

enum {
    TESTS = 3
};

static const struct {
    const char *label;
    sc_reason_code failure;
} ROWS[TESTS] = {
    {TR_LATER("in range"), SC_SIGHT_TOO_FAR},
    {TR_LATER("in view"), SC_SIGHT_WIDE},
    {TR_LATER("line of sight"), SC_SIGHT_BLOCKED},
};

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

void draw_sight(const hud_t *hud, vec2_t top_left, float right) {
    const sc_reason *sight = sc_sight_reason(&hud->tick_view->game.log, hud->guard);
    bool made = sight != NULL;
    for (size_t i = 0; i < TESTS; i++) {
        const vec2_t start = vec2_shift(top_left, 0, SIGHT_HEIGHT * ((float)i + 0.5f) / TESTS);
        if (!made) {
            hud_result_line(hud, start, right, SC_SKIPPED, tr(ROWS[i].label), "");
            continue;
        }
        made = !fails(sight, ROWS[i].failure);
        hud_result_line(hud, start, right, made ? SC_SUCCEEDED : SC_FAILED, tr(ROWS[i].label),
                        measured(sight, ROWS[i].failure).text);
    }
}
