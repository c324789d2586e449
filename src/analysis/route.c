#include "analysis/route.h"

static ability_set_t abilities_in_use(const sc_command *command, const sc_game_state *game) {
    const sc_hero *hero = game->heroes;
    const bool in_use[ABILITIES] = {
        [ABILITY_JUMP] = sc_log_has(&game->log, SC_EVENT_JUMP),
        [ABILITY_LATE_JUMP] = sc_log_has(&game->log, SC_EVENT_COYOTE),
        [ABILITY_AIR_JUMP] = sc_log_has(&game->log, SC_EVENT_AIR_JUMP),
        [ABILITY_DASH] = hero->mode == SC_MODE_DASH,
        [ABILITY_CROUCH] = hero->mover.crouched,
        [ABILITY_CLIMB] = hero->mode == SC_MODE_CLIMB,
        [ABILITY_FLIGHT] = hero->mode == SC_MODE_FLY,
        [ABILITY_USE] = command->use,
        [ABILITY_ATTACK] = command->attack,
        [ABILITY_THROW] = command->throw_stone,
        [ABILITY_LIGHT] = hero->lit,
    };
    return ability_set_of(in_use);
}

ability_set_t ability_set_of(const bool has[ABILITIES]) {
    ability_set_t set = 0;
    for (uint32_t i = 0; i < ABILITIES; i++) {
        set |= has[i] ? ABILITY_BIT(i) : 0;
    }
    return set;
}

void route_add(route_t *route, const sc_command *command, const sc_game_state *game) {
    const sc_hero *hero = game->heroes;
    const route_tick_t tick = {.command = sc_command_normalize(command),
                               .foot = hero->mover.foot,
                               .velocity = hero->mover.velocity,
                               .abilities = abilities_in_use(command, game),
                               .grounded = hero->mode == SC_MODE_GROUND,
                               .placed = hero->placed,
                               .triggered = sc_log_has(&game->log, SC_EVENT_TRIGGER)};
    sc_array_add(&route->ticks, &tick, sizeof tick);
    route->abilities |= tick.abilities;
}

void route_cut(route_t *route, uint32_t count) {
    route->ticks.count = count;
    route->abilities = 0;
    for (uint32_t i = 0; i < count; i++) {
        route->abilities |= route_at(route, i)->abilities;
    }
}
