#include "game/vitals.h"

const char *const SC_ZONE_NAMES[SC_ZONES] = {"none", "house", "meadow", "forest", "desert", "cave"};
const char *const SC_ZONE_SOUNDS[SC_ZONES] = {"stone", "wood", "grass", "leaves", "sand", "echo"};

/* What rounding leaves of a gauge that has run out. */
static const double EMPTY_EPSILON = 1e-7;

static double within(double gauge, float full) {
    if (gauge < EMPTY_EPSILON) {
        return 0;
    }
    return gauge < (double)full ? gauge : (double)full;
}

static double per_tick(float per_second) {
    return (double)per_second / SC_TICK_RATE;
}

float sc_stat_speed(const sc_vitals_params *params, sc_zone zone) {
    return params->speed * params->zones[zone].speed;
}

sc_vitals sc_vitals_full(const sc_vitals_params *params) {
    return (sc_vitals){(double)params->health_max, (double)params->battery_max};
}

void sc_vitals_tick(sc_vitals *vitals, sc_vitals_input input, const sc_vitals_params *params) {
    const double charge = input.resting ? per_tick(params->charge) : 0;
    const double drain = input.flying ? per_tick(params->drain) : 0;
    vitals->battery = within(vitals->battery + charge - drain, params->battery_max);
    if (vitals->health > 0) { /* no zone heals the dead */
        const double healing =
            per_tick(params->invulnerable ? 0 : params->zones[input.zone].health);
        vitals->health = within(vitals->health + healing, params->health_max);
    }
}

void sc_vitals_hurt(sc_vitals *vitals, double damage, const sc_vitals_params *params) {
    if (vitals->health > 0 && !(params->invulnerable && damage > 0)) {
        vitals->health = within(vitals->health - damage, params->health_max);
    }
}
