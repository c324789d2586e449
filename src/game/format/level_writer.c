#include "game/format/level_writer.h"

#include <inttypes.h>
#include <string.h>

#include "base/name_lookup.h"
#include "game/triggers.h"

const char *const SC_DEFINITION_KEYS[SC_DEFINITION_KINDS] = {"define_guard", "define_shape"};

static const char *on_or_off(bool on) {
    return on ? "on" : "off";
}

static void put_name(sc_yaml_out *out, const char *name, const char *after) {
    if (name != NULL) {
        sc_put(out, "name: ");
        sc_put_text(out, name);
        sc_put(out, "%s", after);
    }
}

static void put_settings(sc_yaml_out *out, const sc_setting *settings, size_t count) {
    const char *before = "{";
    for (size_t i = 0; i < count; i++) {
        bool is_last = true; /* of its parameter; a key may stand only once */
        for (size_t later = i + 1; later < count && is_last; later++) {
            is_last = settings[later].param != settings[i].param;
        }
        if (is_last) {
            sc_put(out, "%s%s: %s", before, SC_PARAMS[settings[i].param].name,
                   sc_setting_text(settings[i]).text);
            before = ", ";
        }
    }
    sc_put(out, "}");
}

void sc_write_settings(sc_yaml_out *out, const char *key, const sc_setting *settings,
                       size_t count) {
    if (count > 0) {
        sc_put(out, "%s: ", key);
        put_settings(out, settings, count);
        sc_put(out, "\n");
    }
}

static void put_places(sc_yaml_out *out, const char *key, const sc_world *world,
                       const sc_vec3 *places, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        sc_put(out, "%s%s", i == 0 ? key : "", i == 0 ? ": [" : ", ");
        sc_put_place(out, "", world, places[i]);
    }
    sc_put(out, "%s", count > 0 ? "]\n" : "");
}

/* ---- Solids ---------------------------------------------------------------------------------- */

static bool is_uniform(const void *items, size_t count, size_t size) {
    return count == 0 || memcmp(items, (const char *)items + size, (count - 1) * size) == 0;
}

void sc_write_mesh(sc_yaml_out *out, int indent, const void *corners, size_t stride,
                   const sc_colour *colours, const uint8_t *surfaces, size_t count) {
    sc_put(out, "%*scorners: ", indent, "");
    sc_put_base64(out, indent + 2, corners, count, 3 * sizeof(sc_vec3), stride);
    if (colours != NULL && !(is_uniform(colours, count, sizeof *colours) && *colours == SC_STONE)) {
        sc_put(out, "%*scolours: ", indent, "");
        sc_put_base64(out, indent + 2, colours, count, sizeof *colours, sizeof *colours);
    }
    if (surfaces != NULL && !(is_uniform(surfaces, count, 1) && *surfaces == SC_ZONE_NONE)) {
        sc_put(out, "%*ssurfaces: ", indent, "");
        sc_put_base64(out, indent + 2, surfaces, count, 1, 1);
    }
}

/* Each key is followed by `after`. */
static void put_surface(sc_yaml_out *out, uint8_t surface, sc_colour colour, const char *after) {
    if ((surface & SC_ZONE_MASK) != SC_ZONE_NONE) {
        sc_put(out, "zone: %s%s", SC_ZONE_NAMES[surface & SC_ZONE_MASK], after);
    }
    if (surface & SC_DEADLY) {
        sc_put(out, "deadly: on%s", after);
    }
    if (surface & SC_LADDER) {
        sc_put(out, "ladder: on%s", after);
    }
    if (colour != SC_STONE) {
        sc_put(out, "colour: \"#%06x\"%s", colour & 0xffffffU, after);
    }
}

static void put_unless_zero(sc_yaml_out *out, const char *before, float value) {
    if (value != 0) {
        sc_put_float(out, before, value);
    }
}

static void put_move(sc_yaml_out *out, const sc_drive_desc *drive) {
    sc_put_float(out, "move: {speed: ", drive->speed);
    for (uint32_t i = 0; i < drive->path_count; i++) {
        const bool rests = i < drive->rest_count && drive->rests[i] > 0;
        sc_put(out, "%s", i == 0 ? ", path: [" : ", ");
        sc_put_vector(out, rests ? "{at: " : "", drive->path[i]);
        if (rests) {
            sc_put_float(out, ", wait: ", drive->rests[i]);
            sc_put(out, "}");
        }
    }
    sc_put(out, "%s%s", drive->path_count > 0 ? "]" : "", drive->loop ? ", loop: on" : "");
    put_unless_zero(out, ", turn: ", drive->turn);
    put_unless_zero(out, ", wait: ", drive->wait);
    put_unless_zero(out, ", hold: ", drive->hold);
    if (drive->moves_while != NULL) {
        sc_put(out, ", while: ");
        sc_put_text(out, drive->moves_while);
    }
    sc_put(out, "}");
}

static void put_motion(sc_yaml_out *out, const sc_level_desc *desc, const sc_solid_desc *solid,
                       const char *after) {
    const sc_drive_desc *drive = &solid->drive;
    if (!solid->movable) {
        return;
    }
    sc_put(out, "movable: on%s", after);
    sc_put_place(out, "pivot: ", desc->world, solid->pivot);
    sc_put(out, "%s", after);
    if (drive->path_count > 0 || drive->turn != 0) {
        put_move(out, drive);
        sc_put(out, "%s", after);
    }
    if (drive->spin != 0) {
        sc_put_float(out, "spin: ", drive->spin);
        sc_put(out, "%s", after);
    }
    if (drive->present_while != NULL) {
        sc_put(out, "while: ");
        sc_put_text(out, drive->present_while);
        sc_put(out, "%s", after);
    }
    if (drive->crushes) {
        sc_put(out, "blocked: crush%s", after);
    }
}

static void put_block(sc_yaml_out *out, const sc_level_desc *desc, const sc_solid_desc *solid) {
    put_name(out, solid->name, ", ");
    put_surface(out, solid->surface, solid->colour, ", ");
    put_motion(out, desc, solid, ", ");
    sc_put(out, "%s: ", SC_SOLID_NAMES[solid->kind]);
    sc_put_point(out, "[", solid->low);
    sc_put_point(out, ", ", solid->high);
    sc_put(out, "]");
    if (solid->kind != SC_SOLID_BOX) {
        sc_put(out, ", up: %c%c", solid->up.x + solid->up.z < 0 ? '-' : '+',
               solid->up.x != 0 ? 'x' : 'z');
    }
    if (solid->kind == SC_SOLID_STAIRS) {
        sc_put(out, ", steps: %u", solid->steps);
    }
    if (solid->at.x != 0 || solid->at.y != 0 || solid->at.z != 0) {
        sc_put_point(out, ", at: ", solid->at);
    }
    sc_put(out, "}\n");
}

/* Corners keep their offsets from the world's origin, and so their bits. */
static void put_triangles(sc_yaml_out *out, const sc_level_desc *desc, const sc_solid_desc *solid) {
    const sc_triangle *triangles = sc_world_triangles(desc->world) + solid->first_triangle;
    const uint8_t *surfaces = sc_world_surfaces(desc->world) + solid->first_triangle;
    const sc_colour *colours = desc->colours != NULL ? desc->colours + solid->first_triangle : NULL;
    const uint32_t count = solid->triangle_count;
    put_name(out, solid->name, "\n    ");
    put_motion(out, desc, solid, "\n    ");
    sc_put_point(out, "at: ", sc_world_origin(desc->world));
    if (count > 0 && (solid->kind == SC_SOLID_MESH || !is_uniform(surfaces, count, 1))) {
        sc_put(out, "\n    mesh:\n");
        sc_write_mesh(out, 6, triangles, sizeof *triangles, colours, surfaces, count);
        return;
    }
    sc_put(out, "\n    ");
    put_surface(out, count > 0 ? *surfaces : 0, solid->colour, "\n    ");
    sc_put(out, "triangles:%s\n", count > 0 ? "" : " []");
    for (uint32_t i = 0; i < count && !out->failed; i++) {
        sc_put_vector(out, "      - [", triangles[i].a);
        sc_put_vector(out, ", ", triangles[i].b);
        sc_put_vector(out, ", ", triangles[i].c);
        sc_put(out, "]\n");
    }
}

/* The hero, guards and torches of its tiles have keys of their own by now. */
static void put_grid(sc_yaml_out *out, const sc_grid_desc *grid) {
    sc_put_point(out, "grid:\n  at: ", grid->at);
    sc_put(out, "\n  cell: %s\n  height: %s\n  map: |\n", sc_format_double(grid->cell).text,
           sc_format_double(grid->height).text);
    const char *row = grid->letters;
    for (int32_t line = 0; line < grid->rows; line++, row += grid->columns) {
        sc_put(out, "    ");
        for (int32_t i = 0; i < grid->columns; i++) {
            sc_put(out, "%c", row[i]);
        }
        sc_put(out, "\n");
    }
}

/* A world that a game made has no descriptions, only triangles. */
static sc_solid_desc describe_solid(const sc_world *world, uint32_t index, uint32_t first) {
    sc_solid_desc solid = {.kind = SC_SOLID_TRIANGLES, .first_triangle = first, .colour = SC_STONE};
    while (first + solid.triangle_count < sc_world_triangle_count(world) &&
           sc_world_solid_of(world, first + solid.triangle_count) == (int32_t)index) {
        solid.triangle_count++;
    }
    return solid;
}

static void put_solids(sc_yaml_out *out, const sc_level_desc *desc, const sc_writer_hooks *hooks) {
    const uint32_t count = sc_world_solid_count(desc->world) - (desc->grid.letters != NULL);
    if (desc->grid.letters != NULL) {
        put_grid(out, &desc->grid);
    }
    sc_put(out, "%s", count > 0 ? "solids:\n" : "");
    for (uint32_t i = 0, first = 0; i < count; i++) {
        const sc_solid_desc solid =
            desc->solid_count > 0 ? desc->solids[i] : describe_solid(desc->world, i, first);
        const bool is_block = solid.kind <= SC_SOLID_STAIRS;
        sc_put(out, "  - %s", is_block ? "{" : "");
        if (hooks != NULL && hooks->solid != NULL) {
            hooks->solid(hooks->user, out, i, is_block ? ", " : "\n    ");
        }
        (is_block ? put_block : put_triangles)(out, desc, &solid);
        first += solid.triangle_count;
    }
}

/* ---- Guards ---------------------------------------------------------------------------------- */

static bool is_games_own(const sc_guard_desc *guard, const char *name) {
    for (uint32_t i = 0; i < guard->leaf_count; i++) {
        if (sc_same_name(guard->leaves[i].name, name)) {
            return true;
        }
    }
    return false;
}

/* Gives the node after this one's descendants. A cooldown shares its child's braces. */
static const sc_node *put_node(sc_yaml_out *out, const sc_guard_desc *guard, const sc_node *node) {
    static const char *const KEYS[] = {"selector", "sequence", "if", "do", "not", "wait"};
    sc_put(out, "{");
    if (node->kind == SC_NODE_COOLDOWN) {
        const bool has_several = node[1].kind == SC_NODE_COOLDOWN;
        sc_put_float(out, has_several ? "cooldown: [" : "cooldown: ", node->seconds);
        while ((++node)->kind == SC_NODE_COOLDOWN) {
            sc_put_float(out, ", ", node->seconds);
        }
        sc_put(out, "%s, ", has_several ? "]" : "");
    }
    const sc_node *next = node + 1;
    sc_put(out, "%s: ", KEYS[node->kind]);
    if (node->kind == SC_NODE_IF || node->kind == SC_NODE_DO) {
        sc_put_text(out, node->text);
        sc_put(out, "%s", is_games_own(guard, node->text) ? ", game: on" : "");
    } else if (node->kind == SC_NODE_WAIT) {
        sc_put_float(out, "", node->seconds);
    } else if (node->kind == SC_NODE_NOT) {
        next = put_node(out, guard, next);
    } else {
        for (uint32_t i = 0; i < node->child_count; i++) {
            sc_put(out, "%s", i == 0 ? "[" : ", ");
            next = put_node(out, guard, next);
        }
        sc_put(out, "]");
    }
    sc_put(out, "}");
    return next;
}

static void put_patrol(sc_yaml_out *out, const sc_world *world, const sc_guard_desc *guard) {
    for (uint32_t i = 0; i < guard->patrol_count; i++) {
        const sc_patrol_stop *stop = sc_stop_at(guard, i);
        sc_put(out, "%s", i == 0 ? "    patrol: [" : ", ");
        sc_put_place(out, stop != NULL ? "{at: " : "", world, guard->patrol[i]);
        if (stop != NULL) {
            sc_put_float(out, ", wait: ", stop->wait);
            if (stop->faces) {
                sc_put_float(out, ", yaw: ", stop->yaw);
            }
            sc_put(out, "}");
        }
    }
    sc_put(out, "%s", guard->patrol_count > 0 ? "]\n" : "");
}

static void put_guard(sc_yaml_out *out, const sc_level_desc *desc, const sc_guard_desc *guard) {
    sc_put(out, "  - ");
    put_name(out, guard->name, "\n    ");
    sc_put_place(out, "at: ", desc->world, guard->post);
    sc_put_float(out, "\n    yaw: ", guard->yaw);
    sc_put(out, "\n");
    put_patrol(out, desc->world, guard);
    sc_write_settings(out, "    set", guard->settings, guard->setting_count);
    for (uint32_t i = 0; i < guard->door_count; i++) {
        sc_put(out, "%s%u%s", i == 0 ? "    doors: [" : ", ", guard->doors[i],
               i + 1 == guard->door_count ? "]\n" : "");
    }
    if (guard->node_count > 0) {
        sc_put(out, "    tree: ");
        put_node(out, guard, guard->nodes);
        sc_put(out, "\n");
    }
}

static void put_actors(sc_yaml_out *out, const sc_level_desc *desc, const sc_writer_hooks *hooks) {
    const bool has_hook = hooks != NULL && hooks->actor != NULL;
    sc_put_place(out, "hero:\n  at: ", desc->world, desc->start);
    sc_put_float(out, "\n  yaw: ", desc->start_yaw);
    sc_put(out, "\n");
    if (has_hook) {
        hooks->actor(hooks->user, out, SC_HERO, 2);
    }
    for (uint32_t i = 0; i < desc->guard_count; i++) {
        sc_put(out, "%s", i == 0 ? "guards:\n" : "");
        put_guard(out, desc, &desc->guards[i]);
        if (has_hook) {
            hooks->actor(hooks->user, out, (int32_t)i, 4);
        }
    }
}

/* ---- Triggers -------------------------------------------------------------------------------- */

static void put_flag(sc_yaml_out *out, const char *before, const char *name, int32_t value) {
    sc_put(out, "%s", before);
    sc_put_text(out, name);
    sc_put(out, ": %d", value);
}

/* A trigger's flags are next to each other, and share one key. */
static void put_effect(sc_yaml_out *out, const sc_level_desc *desc, const sc_trigger_desc *trigger,
                       uint32_t index) {
    const sc_effect *effect = &trigger->effects[index];
    const bool goes_on = index > 0 && effect[-1].kind == effect->kind;
    const bool is_last = index + 1 == trigger->effect_count || effect[1].kind != effect->kind;
    if (!goes_on) {
        sc_put(out, ", %s: ", SC_EFFECTS[effect->kind].name);
    }
    switch (SC_EFFECTS[effect->kind].argument) {
    case SC_TAKES_SWITCH:
        sc_put(out, "on");
        break;
    case SC_TAKES_AMOUNT:
    case SC_TAKES_RADIUS:
        sc_put_float(out, "", effect->amount);
        break;
    case SC_TAKES_VECTOR:
        sc_put_vector(out, "", effect->vector);
        break;
    case SC_TAKES_PLACE:
        sc_put_place(out, "", desc->world, effect->vector);
        break;
    case SC_TAKES_FLAGS:
        put_flag(out, goes_on ? ", " : "{", desc->flags[effect->flag].name, effect->value);
        sc_put(out, "%s", is_last ? "}" : "");
        break;
    }
}

static void put_trigger(sc_yaml_out *out, const sc_level_desc *desc,
                        const sc_trigger_desc *trigger) {
    sc_put(out, "  - {");
    put_name(out, trigger->name, ", ");
    if (trigger->shape == SC_TRIGGER_BOX) {
        sc_put_place(out, "box: [", desc->world, trigger->box.low);
        sc_put_place(out, ", ", desc->world, trigger->box.high);
        sc_put(out, "]");
    } else if (trigger->shape == SC_TRIGGER_SPHERE) {
        sc_put_place(out, "at: ", desc->world, trigger->at);
        sc_put_float(out, ", radius: ", trigger->radius);
    }
    if (trigger->condition != NULL) {
        sc_put(out, "%sif: ", trigger->shape == SC_TRIGGER_ANYWHERE ? "" : ", ");
        sc_put_text(out, trigger->condition);
    }
    sc_put(out, "%s%s%s", trigger->use ? ", use: on" : "", trigger->attack ? ", attack: on" : "",
           trigger->once ? ", once: on" : "");
    put_unless_zero(out, ", delay: ", trigger->delay);
    put_unless_zero(out, ", every: ", trigger->every);
    for (uint32_t i = 0; i < trigger->effect_count; i++) {
        put_effect(out, desc, trigger, i);
    }
    sc_put(out, "}\n");
}

static void put_triggers(sc_yaml_out *out, const sc_level_desc *desc) {
    put_places(out, "lanterns", desc->world, desc->lanterns, desc->lantern_count);
    for (uint32_t i = 0; i < desc->teleport_count; i++) {
        sc_put(out, "%s", i == 0 ? "teleports:\n" : "");
        sc_put_place(out, "  - {from: ", desc->world, desc->teleports[i].from);
        sc_put_place(out, ", to: ", desc->world, desc->teleports[i].to);
        sc_put(out, "}\n");
    }
    for (uint32_t i = 0; i < desc->flag_count; i++) {
        put_flag(out, i == 0 ? "flags: {" : ", ", desc->flags[i].name, desc->flags[i].start);
        sc_put(out, "%s", i + 1 == desc->flag_count ? "}\n" : "");
    }
    for (uint32_t i = 0; i < desc->trigger_count; i++) {
        sc_put(out, "%s", i == 0 ? "triggers:\n" : "");
        put_trigger(out, desc, &desc->triggers[i]);
    }
}

void sc_write_level(sc_yaml_out *out, const sc_level_desc *desc, const sc_writer_hooks *hooks) {
    const sc_point origin = sc_world_origin(desc->world);
    sc_put(out, "sconce: %d\n", SC_LEVEL_FORMAT);
    if (desc->title != NULL) {
        sc_put(out, "title: ");
        sc_put_text(out, desc->title);
        sc_put(out, "\n");
    }
    sc_write_settings(out, "set", desc->settings, desc->setting_count);
    sc_put_point(out, "origin: ", origin);
    sc_put_height(out, "\npit: ", desc->world,
                  maxf(desc->pit, (float)(-SC_MAX_WORLD_DISTANCE - origin.y)));
    sc_put(out, "\n");
    put_actors(out, desc, hooks);
    put_places(out, "torches", desc->world, desc->torches, desc->torch_count);
    put_triggers(out, desc);
    put_solids(out, desc, hooks);
}

/* ---- Input ----------------------------------------------------------------------------------- */

/* One key at least, since a command also takes over from the route. */
static void put_command(sc_yaml_out *out, const sc_command *now, const sc_command *held) {
    sc_command rest = *now;
    rest.move_x = held->move_x;
    rest.move_z = held->move_z;
    if (now->move_x != held->move_x || now->move_z != held->move_z ||
        sc_command_same(&rest, held)) {
        sc_put_float(out, ", move: [", now->move_x);
        sc_put_float(out, ", ", now->move_z);
        sc_put(out, "]");
    }
    for (uint32_t i = 0; i < SC_BUTTON_COUNT; i++) {
        if (sc_button_is_down(now, i) != sc_button_is_down(held, i)) {
            sc_put(out, ", %s: %s", SC_BUTTONS[i].name, on_or_off(sc_button_is_down(now, i)));
        }
    }
    if (now->steer_yaw != held->steer_yaw || (now->steer_yaw && now->yaw != held->yaw)) {
        sc_put(out, ", yaw: %s", now->steer_yaw ? sc_format_float(now->yaw).text : "auto");
    }
    if (now->pitch != held->pitch) {
        sc_put_float(out, ", pitch: ", now->pitch);
    }
}

static void put_argument(sc_yaml_out *out, const sc_operation *op, const sc_argument *argument) {
    const void *value = (const char *)op + argument->offset;
    switch (argument->type) {
    case SC_ARGUMENT_POINT:
        sc_put_point(out, "", *(const sc_point *)value);
        break;
    case SC_ARGUMENT_VECTOR:
        sc_put_vector(out, "", *(const sc_vec3 *)value);
        break;
    case SC_ARGUMENT_NUMBER:
        sc_put_float(out, "", *(const float *)value);
        break;
    case SC_ARGUMENT_WHOLE:
        sc_put(out, "%d", *(const int32_t *)value);
        break;
    case SC_ARGUMENT_SWITCH:
        sc_put(out, "%s", on_or_off(*(const int32_t *)value != 0));
        break;
    }
}

static void put_arguments(sc_yaml_out *out, const sc_operation *op) {
    const sc_argument *arguments = SC_OPERATIONS[op->kind].arguments;
    sc_put(out, ", %s: ", SC_OPERATIONS[op->kind].name);
    if (arguments[0].name == NULL) {
        sc_put(out, "on");
    } else if (arguments[1].name == NULL) {
        put_argument(out, op, arguments);
    } else {
        for (const sc_argument *argument = arguments; argument->name != NULL; argument++) {
            sc_put(out, "%s%s: ", argument == arguments ? "{" : ", ", argument->name);
            put_argument(out, op, argument);
        }
        sc_put(out, "}");
    }
}

static void put_state(sc_yaml_out *out, const sc_operation *op) {
    const sc_capacity *needs = &op->state.needs;
    sc_put(out, "  - tick: %d\n    state:\n      heroes: %u\n", op->tick, needs->heroes);
    sc_put(out,
           "      spawned_guards: %u\n      added_solids: %u\n      bytes: ", needs->spawned_guards,
           needs->added_solids);
    sc_put_base64(out, 8, op->state.bytes, op->state.size, 1, 1);
}

void sc_write_operation(sc_yaml_out *out, const sc_operation *op, const sc_command *held,
                        const sc_field_scope *scope) {
    if (op->kind == SC_OP_STATE) {
        put_state(out, op);
        return;
    }
    sc_put(out, "  - {tick: %d", op->tick);
    if (op->actor != SC_HERO) {
        sc_put(out, ", %s: ", op->actor >= 0 ? "guard" : "hero");
        sc_put_text(out, op->actor >= 0 ? scope->guards[op->actor]
                                        : SC_HERO_NAMES[sc_hero_slot(op->actor)]);
    }
    if (op->kind == SC_OP_COMMAND) {
        put_command(out, &op->command, held);
    } else if (op->kind == SC_OP_AUTOPILOT) {
        sc_put(out, ", autopilot: on");
    } else if (op->kind == SC_OP_SET) {
        sc_put(out, ", set: ");
        put_settings(out, &op->setting, 1);
    } else if (op->kind == SC_OP_FLAG) {
        put_flag(out, ", flags: {", scope->flags[op->index].name, op->count);
        sc_put(out, "}");
    } else {
        put_arguments(out, op);
    }
    sc_put(out, "}\n");
}

void sc_write_hash(sc_yaml_out *out, int32_t tick, uint64_t hash) {
    sc_put(out, "  - {tick: %d, hash: \"%016" PRIx64 "\"}\n", tick, hash);
}

void sc_write_definition(sc_yaml_out *out, sc_definition_kind kind, const sc_array *bytes) {
    sc_put(out, "  - %s: ", SC_DEFINITION_KEYS[kind]);
    sc_put_base64(out, 6, bytes->items, bytes->count, 1, 1);
}
