/* Reading a game, in the caller's own terms: its coordinates, and ids in place of slots. */
#include <string.h>

#include "base/name_lookup.h"
#include "game/api/api.h"

sc_result sc_game_field(const sc_game *game, const char *name, double *value, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error) ||
        !sc_check_not_null(name, "the name", error) ||
        !sc_check_not_null(value, "the place for the value", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_field field;
    const sc_result found = sc_field_find(name, &game->state.level->scope, &field, error);
    if (found == SC_OK && game->part == SC_GAMEPLAY && sc_field_is_presentation(field)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "%s is not stepped under `gameplay_only`", name);
    }
    if (found == SC_OK) {
        *value = sc_field_value(field, &game->state);
    }
    return found;
}

uint64_t sc_game_hash(const sc_game *game) {
    return game != NULL ? sc_game_state_hash(&game->state) : 0;
}

static bool check_search(const sc_game *game, const char *name, const int32_t *id,
                         sc_error *error) {
    return sc_check_not_null(game, "the game", error) &&
           sc_check_not_null(name, "the name", error) &&
           sc_check_not_null(id, "the place for the id", error);
}

sc_result sc_game_find_actor(const sc_game *game, const char *name, int32_t *actor,
                             sc_error *error) {
    if (!check_search(game, name, actor, error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_suggestion suggestion = {.typed = name};
    for (int32_t i = (int32_t)game->state.header->guard_count; i-- > -SC_MAX_HEROES;) {
        if (sc_game_state_mover(&game->state, i) == NULL) {
            continue;
        }
        if (sc_same_name(sc_actor_name(game->state.level, i), name)) {
            *actor = sc_actor_id(game, i);
            return SC_OK;
        }
        sc_suggest(&suggestion, sc_actor_name(game->state.level, i));
    }
    return sc_unknown_name(&suggestion, "actor", error);
}

sc_result sc_game_find_solid(const sc_game *game, const char *name, int32_t *solid,
                             sc_error *error) {
    if (!check_search(game, name, solid, error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_level_desc *desc = game->state.level->desc;
    sc_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; i < (int32_t)desc->solid_count; i++) {
        if (desc->solids[i].name == NULL || !sc_game_state_has_solid(&game->state, i)) {
            continue;
        }
        if (sc_same_name(desc->solids[i].name, name)) {
            *solid = i;
            return SC_OK;
        }
        sc_suggest(&suggestion, desc->solids[i].name);
    }
    return sc_unknown_name(&suggestion, "solid", error);
}

/* ---- Actors and solids ----------------------------------------------------------------------- */

uint32_t sc_game_actors(const sc_game *game, int32_t *actors, uint32_t capacity) {
    const uint32_t slots = game != NULL ? SC_MAX_HEROES + game->state.header->guard_count : 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < slots; i++) {
        const int32_t actor = i < SC_MAX_HEROES ? sc_hero_actor(i) : (int32_t)(i - SC_MAX_HEROES);
        if (sc_game_state_mover(&game->state, actor) != NULL && count++ < capacity &&
            actors != NULL) {
            actors[count - 1] = sc_actor_id(game, actor);
        }
    }
    return count;
}

uint32_t sc_game_solids(const sc_game *game, int32_t *solids, uint32_t capacity) {
    const uint32_t slots =
        game != NULL ? game->state.level->desc->solid_count + game->state.header->body_count : 0;
    uint32_t count = 0;
    for (int32_t solid = 0; solid < (int32_t)slots; solid++) {
        if (sc_game_state_has_solid(&game->state, solid) && count++ < capacity && solids != NULL) {
            solids[count - 1] = sc_solid_id(game, solid);
        }
    }
    return count;
}

sc_figure sc_figure_of(const sc_game *game, int32_t actor) {
    const sc_mover *mover = sc_game_state_mover(&game->state, actor);
    sc_figure figure = {.foot = sc_world_point(game->query_world.world, mover->foot),
                        .velocity = mover->velocity,
                        .yaw = mover->yaw,
                        .body_offset = mover->body_y - mover->foot.y,
                        .touching = mover->touching,
                        .zone = (sc_zone)mover->ground_zone,
                        .grounded = mover->grounded,
                        .on_deadly = mover->touched_deadly,
                        .height = mover->height};
    if (actor >= 0) {
        figure.action = sc_guard_action(&game->state.guards[actor]);
        return figure;
    }
    const sc_hero *hero = &game->state.heroes[sc_hero_slot(actor)];
    figure.velocity = hero->velocity;
    figure.noise = hero->noise;
    figure.zone = hero->zone;
    figure.action = sc_hero_action(hero);
    figure.lit = hero->lit;
    figure.placed = hero->placed;
    return figure;
}

sc_shot sc_shot_of(const sc_camera *camera, const sc_world *world, const sc_camera_params *params) {
    return (sc_shot){.lens = sc_world_point(world, camera->position),
                     .target = sc_world_point(world, camera->target),
                     .up = camera->up,
                     .fov = params->fov,
                     .yaw = camera->aim.yaw,
                     .pitch = camera->aim.pitch,
                     .arm = camera->arm,
                     .opacity = camera->hero_opacity};
}

sc_stance sc_stance_of(const sc_anim *anim) {
    sc_stance stance = {
        .state = anim->state, .from = anim->from, .weight = anim->weight, .phase = anim->phase};
    memcpy(stance.channels, anim->pose.channels, sizeof anim->pose.channels);
    return stance;
}

sc_game_hit sc_hit_of(const sc_game *game, sc_vec3 point, sc_vec3 normal, uint32_t triangle) {
    const int32_t solid = sc_query_solid(&game->query_world, triangle);
    const bool is_there = sc_game_state_has_solid(&game->state, solid);
    return (sc_game_hit){.point = sc_world_point(game->query_world.world, point),
                         .normal = normal,
                         .solid = is_there ? sc_solid_id(game, solid) : SC_NO_SOLID,
                         .actor = SC_NO_ACTOR,
                         .tag = is_there ? *sc_solid_tag(game, solid) : 0,
                         .surface = sc_query_surface(&game->query_world, triangle),
                         .kind = sc_classify_contact(normal, &game->state.params.mover)};
}

static void report_contacts(const sc_game *game, const sc_mover *mover, sc_actor_report *report) {
    report->ground = (sc_game_hit){.solid = SC_NO_SOLID, .actor = SC_NO_ACTOR};
    if (mover->grounded) {
        report->ground =
            sc_hit_of(game, mover->ground_point, mover->ground_normal, mover->ground_triangle);
        report->ground.kind = SC_CONTACT_GROUND;
    }
    report->contact_count = mover->contact_count;
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        const sc_contact *contact = &mover->contacts[i];
        report->contacts[i] = sc_hit_of(game, contact->point, contact->normal, contact->triangle);
        report->contacts[i].kind = contact->kind;
    }
}

sc_result sc_game_actor(const sc_game *game, int32_t actor, sc_actor_report *report,
                        sc_error *error) {
    if (!sc_check_not_null(report, "the place for the report", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_result found = sc_actor_of_id(game, actor, &actor, error);
    if (found != SC_OK) {
        return found;
    }
    const sc_game_state *state = &game->state;
    const sc_mover *mover = sc_game_state_mover(state, actor);
    const bool is_presented = game->part == SC_WHOLE_STATE;
    *report =
        (sc_actor_report){sc_figure_of(game, actor), .radius = mover->radius, .sees = SC_NO_ACTOR};
    report_contacts(game, mover, report);
    if (actor >= 0) {
        const sc_perception *perception = &state->guards[actor].perception;
        report->mode = state->guards[actor].mode;
        report->sees =
            perception->sees ? sc_actor_id(game, sc_hero_actor(perception->target)) : SC_NO_ACTOR;
        report->stance = is_presented ? sc_stance_of(&state->guard_anims[actor]) : report->stance;
        return SC_OK;
    }
    const uint32_t slot = sc_hero_slot(actor);
    report->health = (float)state->heroes[slot].vitals.health;
    report->battery = (float)state->heroes[slot].vitals.battery;
    if (is_presented) {
        report->stance = sc_stance_of(&state->hero_anims[slot]);
        report->shot =
            sc_shot_of(&state->cameras[slot], game->query_world.world, &state->params.camera);
    }
    return SC_OK;
}

sc_result sc_game_solid(const sc_game *game, int32_t solid, sc_solid_report *report,
                        sc_error *error) {
    if (!sc_check_not_null(report, "the place for the report", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_result found = sc_solid_of_id(game, solid, &solid, error);
    if (found != SC_OK) {
        return found;
    }
    const int32_t body = sc_game_state_body(&game->state, solid);
    *report = (sc_solid_report){.pivot = sc_world_origin(game->query_world.world),
                                .tag = *sc_solid_tag(game, solid),
                                .on = sc_game_state_solid_is_on(&game->state, solid)};
    if (body >= 0) {
        const sc_vec3 home = game->state.body_states[body].home;
        report->offset = vec_sub(game->state.bodies[body].position, home);
        report->yaw = game->state.bodies[body].yaw;
        report->pivot = sc_world_point(game->query_world.world, home);
    }
    return SC_OK;
}

uint32_t sc_game_triangles(const sc_game *game, int32_t solid, float *vertices, uint32_t capacity) {
    if (sc_solid_of_id(game, solid, &solid, NULL) != SC_OK) {
        return 0;
    }
    const sc_baked_level *level = game->state.level;
    const int32_t body = sc_game_state_body(&game->state, solid);
    const sc_world *world =
        body >= 0 ? sc_baked_shape(level, game->state.bodies[body].shape) : level->desc->world;
    const uint32_t first = body >= 0 ? 0 : level->desc->solids[solid].first_triangle;
    const uint32_t count =
        body >= 0 ? sc_world_triangle_count(world) : level->desc->solids[solid].triangle_count;
    for (size_t i = 0; vertices != NULL && i < count && i < capacity; i++) {
        const sc_triangle *triangle = &sc_world_triangles(world)[first + i];
        const sc_vec3 corners[] = {triangle->a, triangle->b, triangle->c};
        memcpy(&vertices[9 * i], corners, sizeof corners);
    }
    return count;
}

/* ---- The last step --------------------------------------------------------------------------- */

static sc_vec3 in_own_coordinates(const sc_game *game, sc_vec3 local) {
    const sc_point point = sc_world_point(game->query_world.world, local);
    return vec3((float)point.x, (float)point.y, (float)point.z);
}

const sc_event *sc_game_events(const sc_game *game, uint32_t *count) {
    const uint32_t total = game != NULL ? game->state.log.event_count : 0;
    for (uint32_t i = 0; i < total; i++) {
        sc_event *event = &game->store->events[i];
        *event = game->state.log.events[i];
        event->at = in_own_coordinates(game, event->at);
        event->actor = sc_actor_id(game, event->actor);
        event->other = sc_actor_id(game, event->other);
    }
    if (count != NULL) {
        *count = total;
    }
    return game != NULL ? game->store->events : NULL;
}

const sc_reason *sc_game_reasons(const sc_game *game, uint32_t *count) {
    const uint32_t total = game != NULL ? game->state.log.reason_count : 0;
    for (uint32_t i = 0; i < total; i++) {
        sc_reason *reason = &game->store->reasons[i];
        *reason = game->state.log.reasons[i];
        reason->at = in_own_coordinates(game, reason->at);
        reason->actor = sc_actor_id(game, reason->actor);
        reason->other = sc_actor_id(game, reason->other);
        reason->solid = sc_solid_id(game, reason->solid);
    }
    if (count != NULL) {
        *count = total;
    }
    return game != NULL ? game->store->reasons : NULL;
}

sc_node_status sc_game_node(const sc_game *game, int32_t guard, uint32_t node) {
    const bool exists = guard >= 0 && sc_actor_of_id(game, guard, &guard, NULL) == SC_OK &&
                        node < sc_bt_size(sc_game_state_tree(&game->state, (uint32_t)guard));
    return exists ? sc_game_state_reports(&game->state, (uint32_t)guard)[node].status : SC_SKIPPED;
}

const char *sc_event_name(sc_event_kind kind) {
    return (uint32_t)kind < SC_EVENT_KINDS ? SC_EVENT_NAMES[kind] : NULL;
}
