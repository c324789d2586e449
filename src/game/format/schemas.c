#include "game/format/schemas.h"

#include "game/triggers.h"

static const char *param_name(uint32_t index) {
    return index < SC_PARAM_COUNT ? SC_PARAMS[index].name : NULL;
}

static const char *effect_name(uint32_t index) {
    return index < SC_EFFECT_COUNT ? SC_EFFECTS[index].name : NULL;
}

/* Each range is what the code that reads the member can safely be given. */
// clang-format off
#define BOOL(member) SC_MEMBER(member, BOOL, .high = 1)
#define BYTE(member, most) SC_MEMBER(member, BYTE, .high = (most))
#define UP_TO(member, most) SC_MEMBER(member, INT, .high = (most))
#define WHOLE(member) SC_MEMBER(member, INT, .low = INT32_MIN, .high = INT32_MAX)
#define TICKS(member) SC_MEMBER(member, INT, .low = -1e6, .high = INT32_MAX - 1)
#define BITS(member) SC_MEMBER(member, BITS, .high = 0)
#define NUMBER(member) SC_MEMBER(member, FLOAT, .low = -1e9, .high = 1e9)
#define ANY_NUMBER(member) SC_MEMBER(member, FLOAT, .low = -1e39, .high = 1e39)
#define PLACE(member) SC_MEMBER(member, FLOAT, .low = -1e7, .high = 1e7)
#define VELOCITY(member) SC_MEMBER(member, FLOAT, .low = -1e4, .high = 1e4)
#define SIZE(member) SC_MEMBER(member, FLOAT, .high = 100)
#define SECONDS(member) SC_MEMBER(member, FLOAT, .high = SC_MAX_WAIT)
#define DOUBLE(member) SC_MEMBER(member, DOUBLE, .low = -1e7, .high = 1e7)
#define TEXT(member) SC_MEMBER(member, TEXT, .high = 0)
#define NAMED(member, names) SC_MEMBER(member, NAMED, .name_of = (names))
#define STRUCT(member, of) SC_MEMBER(member, STRUCT, .schema = &(of))
#define STRUCTS(member, count, of, most) SC_LIST(member, count, STRUCT, .high = (most), .schema = &(of))
#define PLACES(member, count) SC_LIST(member, count, FLOAT, .low = -1e7, .high = 1e7)
#define WORDS(member, count) SC_LIST(member, count, BITS, .high = 0)
#define TABLE(name, ...) \
    static const sc_member name##_MEMBERS[] = {__VA_ARGS__}; \
    static const sc_schema name = SC_SCHEMA(name##_MEMBERS)
#define PUBLIC_TABLE(name, ...) \
    static const sc_member name##_MEMBERS[] = {__VA_ARGS__}; \
    const sc_schema name = SC_SCHEMA(name##_MEMBERS)

enum {
    MAX_LISTED = 1 << 20
};

/* ---- A level's description ------------------------------------------------------------------- */

#define OWNER sc_setting
TABLE(SETTING, NAMED(param, param_name), NUMBER(value));
#undef OWNER

#define OWNER sc_drive_desc
TABLE(DRIVE, PLACES(path, path_count), NUMBER(turn), SC_MEMBER(speed, FLOAT, .high = SC_MAX_SPIN),
      SECONDS(wait), SECONDS(hold), VELOCITY(spin), BOOL(loop), BOOL(crushes), TEXT(moves_while),
      TEXT(present_while), SC_LIST(rests, rest_count, FLOAT, .high = SC_MAX_WAIT));
#undef OWNER

#define OWNER sc_solid_desc
TABLE(SOLID, UP_TO(kind, SC_SOLID_KINDS - 1), TEXT(name), BITS(line), BITS(first_triangle),
      BITS(triangle_count), PLACE(box), DOUBLE(low), DOUBLE(high), DOUBLE(at), NUMBER(up),
      BITS(steps), BYTE(surface, 255), BITS(colour), BOOL(movable), PLACE(pivot),
      STRUCT(drive, DRIVE));
#undef OWNER

#define OWNER sc_grid_desc
TABLE(GRID, TEXT(letters), UP_TO(columns, 1 << 15), UP_TO(rows, 1 << 15), DOUBLE(at), DOUBLE(cell),
      DOUBLE(height));
#undef OWNER

#define OWNER sc_node
TABLE(NODE, UP_TO(kind, SC_NODE_COOLDOWN), BITS(child_count), TEXT(text), NUMBER(seconds));
#undef OWNER

#define OWNER sc_leaf
TABLE(LEAF, TEXT(name));
#undef OWNER

#define OWNER sc_patrol_stop
TABLE(STOP, SECONDS(wait), ANY_NUMBER(yaw), BOOL(faces));
#undef OWNER

#define OWNER sc_guard_desc
PUBLIC_TABLE(SC_GUARD_DESC_SCHEMA, TEXT(name), PLACE(post), ANY_NUMBER(yaw),
             STRUCTS(nodes, node_count, NODE, MAX_LISTED),
             STRUCTS(leaves, leaf_count, LEAF, MAX_LISTED), PLACES(patrol, patrol_count),
             STRUCTS(stops, stop_count, STOP, MAX_LISTED),
             STRUCTS(settings, setting_count, SETTING, MAX_LISTED), WORDS(doors, door_count));
#undef OWNER

#define OWNER sc_teleport_desc
TABLE(TELEPORT, PLACE(from), PLACE(to));
#undef OWNER

#define OWNER sc_flag_desc
TABLE(FLAG, TEXT(name), WHOLE(start));
#undef OWNER

#define OWNER sc_effect
TABLE(EFFECT, NAMED(kind, effect_name), PLACE(vector), NUMBER(amount), BITS(flag), WHOLE(value));
#undef OWNER

#define OWNER sc_trigger_desc
TABLE(TRIGGER, TEXT(name), BITS(line), UP_TO(shape, SC_TRIGGER_ANYWHERE), PLACE(at), NUMBER(radius),
      PLACE(box), BOOL(use), BOOL(attack), BOOL(once), SECONDS(delay), SECONDS(every),
      TEXT(condition), STRUCTS(effects, effect_count, EFFECT, MAX_LISTED));
#undef OWNER

#define OWNER sc_shape_desc
PUBLIC_TABLE(SC_SHAPE_DESC_SCHEMA, PLACES(corners, corner_count),
             SC_LIST(surfaces, triangle_count, BYTE, .high = 255));
#undef OWNER

#define OWNER sc_level_desc
TABLE(LEVEL, TEXT(title), STRUCTS(solids, solid_count, SOLID, SC_MAX_SOLIDS), STRUCT(grid, GRID),
      PLACE(start), ANY_NUMBER(start_yaw), PLACE(pit),
      STRUCTS(settings, setting_count, SETTING, MAX_LISTED),
      STRUCTS(guards, guard_count, SC_GUARD_DESC_SCHEMA, SC_MAX_GUARDS),
      PLACES(torches, torch_count), PLACES(lanterns, lantern_count),
      STRUCTS(teleports, teleport_count, TELEPORT, MAX_LISTED),
      STRUCTS(flags, flag_count, FLAG, SC_MAX_FLAGS),
      STRUCTS(triggers, trigger_count, TRIGGER, SC_MAX_TRIGGERS));
#undef OWNER

#define OWNER sc_exported_level
PUBLIC_TABLE(SC_EXPORTED_LEVEL_SCHEMA, STRUCT(level, LEVEL), DOUBLE(origin),
             STRUCT(triangles, SC_SHAPE_DESC_SCHEMA), WORDS(colours, colour_count));
#undef OWNER

/* ---- A game's state. A test holds that these leave no byte of their structs out. ------------- */

#define OWNER sc_contact
TABLE(CONTACT, PLACE(point), NUMBER(normal), UP_TO(kind, SC_CONTACT_CLASSES - 1), BITS(triangle));
#undef OWNER

#define OWNER sc_air_state
TABLE(AIR, UP_TO(cause, SC_JUMPED), PLACE(start), NUMBER(apex), TICKS(ticks));
#undef OWNER

#define OWNER sc_jump_request
TABLE(JUMP_REQUEST, TICKS(ticks), UP_TO(refusal, SC_JUMP_TOO_EARLY), NUMBER(value), NUMBER(limit),
      WHOLE(solid));
#undef OWNER

#define OWNER sc_dash
TABLE(DASH, NUMBER(yaw), TICKS(ticks_left), TICKS(wait_left));
#undef OWNER

#define OWNER sc_mover
TABLE(MOVER, PLACE(foot), VELOCITY(velocity), NUMBER(yaw), SIZE(radius), SIZE(height), PLACE(body_y),
      STRUCT(contacts, CONTACT), UP_TO(contact_count, SC_MAX_CONTACTS), BITS(touching),
      NUMBER(slope), TICKS(air_ticks), TICKS(coyote_left), TICKS(buffer_left), PLACE(ground_point),
      NUMBER(ground_normal), BITS(ground_triangle), VELOCITY(deck_velocity), BITS(pushed_by),
      UP_TO(enclosed_by, INT32_MAX), STRUCT(air, AIR),
      STRUCT(jump_request, JUMP_REQUEST), STRUCT(dash, DASH), NUMBER(ladder_yaw),
      BYTE(jump_phase, SC_JUMP_CUT), BYTE(air_jumps, 255), BYTE(regrab_ticks, 255),
      BOOL(dash_spent), BOOL(climbing), BOOL(crouched), BYTE(unused, 0), BYTE(bump_debounce_ticks, 255),
      BYTE(refusal_debounce_ticks, 255), BOOL(fell_short), BOOL(wedged),
      BYTE(ground_zone, SC_ZONES - 1), BOOL(touched_deadly), BOOL(grounded), BOOL(jump_held));
#undef OWNER

#define OWNER sc_slot
TABLE(SLOT, BYTE(generation, 255), BOOL(present), BYTE(unused, 0));
#undef OWNER

#define OWNER sc_forced_motion
TABLE(FORCED, VELOCITY(pushes), UP_TO(push_ticks, INT32_MAX), VELOCITY(momentum));
#undef OWNER

#define OWNER sc_aim
TABLE(AIM, NUMBER(yaw), NUMBER(pitch));
#undef OWNER

#define OWNER sc_vitals
TABLE(VITALS, DOUBLE(health), DOUBLE(battery));
#undef OWNER

#define OWNER sc_stone
TABLE(STONE, PLACE(at), VELOCITY(velocity), NUMBER(noise), UP_TO(ticks, 1e6), BOOL(flying),
      BYTE(unused, 0));
#undef OWNER

#define OWNER sc_hero
TABLE(HERO, STRUCT(vitals, VITALS), STRUCT(slot, SLOT), STRUCT(aim, AIM),
      STRUCT(stone, STONE), PLACE(start),
      ANY_NUMBER(start_yaw), BITS(held), BITS(pressed), BOOL(steers_yaw), BOOL(has_lantern),
      BOOL(lit), BOOL(placed), STRUCT(mover, MOVER), STRUCT(forced, FORCED),
      UP_TO(mode, SC_HERO_MODES - 1), UP_TO(mode_ticks, INT32_MAX), UP_TO(zone, SC_ZONES - 1),
      VELOCITY(velocity), TICKS(hold_ticks), TICKS(pit_ticks), PLACE(teleport_from),
      PLACE(teleport_to), TICKS(swing_ticks), TICKS(stride_ticks), NUMBER(noise),
      UP_TO(noise_kind, SC_NOISE_KINDS - 1));
#undef OWNER

#define OWNER sc_perception
TABLE(PERCEPTION, UP_TO(target, SC_MAX_HEROES - 1), NUMBER(distance), NUMBER(angle),
      NUMBER(seen_time), PLACE(place), TICKS(place_age), UP_TO(extra_ticks, 1e9), TICKS(echo_ticks),
      PLACE(told_place), UP_TO(told_by, SC_MAX_GUARDS),
      BOOL(sees), BOOL(heard), BOOL(remembers), BOOL(by_sight));
#undef OWNER

#define OWNER sc_path_follower
TABLE(PATH, UP_TO(kind, SC_FOLLOW_DEAD_END), PLACE(goal), PLACE(points),
      UP_TO(count, SC_MAX_WAYPOINTS), UP_TO(next, SC_MAX_WAYPOINTS), BITS(narrow),
      PLACE(progress_point), NUMBER(stuck_distance));
#undef OWNER

#define OWNER sc_progress
TABLE(PROGRESS, NUMBER(gain), TICKS(idle_ticks), TICKS(rest_ticks), BOOL(stuck), BOOL(blocked),
      BOOL(on_path), BYTE(unused, 0));
#undef OWNER

#define OWNER sc_escape
TABLE(ESCAPE, VELOCITY(wish), UP_TO(ticks, 1e6), UP_TO(jumps, 1), BITS(next_check));
#undef OWNER

#define OWNER sc_right_of_way
TABLE(RIGHT_OF_WAY, PLACE(toward), VELOCITY(speed), TICKS(priority), UP_TO(seniority, 1e9),
      UP_TO(blocked_ticks, 1e9), UP_TO(depth, SC_MAX_GUARDS - 1), UP_TO(asker, SC_MAX_GUARDS - 1),
      UP_TO(leader, SC_MAX_GUARDS - 1), BOOL(walks), BOOL(held_up),
      BOOL(waits), BYTE(unused, 0));
#undef OWNER

#define OWNER sc_guard
TABLE(GUARD, STRUCT(slot, SLOT), BITS(kind), PLACE(post), ANY_NUMBER(post_yaw), PLACE(home),
      STRUCT(mover, MOVER), STRUCT(forced, FORCED), STRUCT(perception, PERCEPTION),
      UP_TO(mode, SC_GUARD_MODES - 1), TICKS(swing_ticks), UP_TO(stun_ticks, INT32_MAX),
      PLACE(crumbs), UP_TO(crumb_count, SC_MAX_CRUMBS), STRUCT(path, PATH),
      STRUCT(progress, PROGRESS), STRUCT(escape, ESCAPE), STRUCT(right_of_way, RIGHT_OF_WAY),
      BITS(clock), TICKS(plan_wait),
      BITS(patrol_next), TICKS(pause_ticks),
      VELOCITY(speed), NUMBER(swerve), TICKS(held_ticks), TICKS(look_ticks),
      NUMBER(look_yaw), PLACE(hit_from), BYTE(stalls, 255), BOOL(queueing), BOOL(detouring),
      BOOL(just_hit));
#undef OWNER

#define OWNER sc_bt_node_state
TABLE(NODE_STATE, TICKS(count), UP_TO(status, SC_RUNNING));
#undef OWNER

#define OWNER sc_leaf_result
TABLE(LEAF_RESULT, UP_TO(status, SC_RUNNING), UP_TO(mode, SC_GUARD_MODES - 1), PLACE(go_to),
      VELOCITY(speed), ANY_NUMBER(value), ANY_NUMBER(limit));
#undef OWNER

#define OWNER sc_tree_snapshot
TABLE(TREE, STRUCTS(nodes, node_count, NODE_STATE, MAX_LISTED),
      STRUCTS(results, result_count, LEAF_RESULT, MAX_LISTED));
#undef OWNER

#define OWNER sc_body
TABLE(BODY, PLACE(bounds), PLACE(position), NUMBER(yaw), SC_MEMBER(sine, FLOAT, .low = -2, .high = 2),
      SC_MEMBER(cosine, FLOAT, .low = -2, .high = 2), BITS(shape), WHOLE(solid), UP_TO(on, 1));
#undef OWNER

#define OWNER sc_track_state
TABLE(TRACK_STATE, SC_MEMBER(travelled, DOUBLE, .high = 1e9), DOUBLE(turned),
      UP_TO(rest_ticks, INT32_MAX), UP_TO(hold_ticks, INT32_MAX), UP_TO(is_wanted, 1),
      UP_TO(unused, 0));
#undef OWNER

#define OWNER sc_body_state
TABLE(BODY_STATE, BITS(tag), STRUCT(track, TRACK_STATE), PLACE(home), PLACE(goal_offset),
      NUMBER(goal_yaw), STRUCT(slot, SLOT));
#undef OWNER

#define OWNER sc_trigger_state
TABLE(TRIGGER_STATE, UP_TO(fired, INT32_MAX), BYTE(inside, 255), BYTE(spent, 255),
      UP_TO(rest_ticks, INT32_MAX), UP_TO(delay_ticks, INT32_MAX),
      UP_TO(delayed_slot, SC_MAX_HEROES - 1));
#undef OWNER

#define OWNER sc_noise
TABLE(NOISE, PLACE(at), NUMBER(radius), SIZE(height), UP_TO(kind, SC_NOISE_KINDS - 1), WHOLE(maker));
#undef OWNER

#define OWNER sc_camera_layout
TABLE(CAMERA_LAYOUT, NUMBER(distance), NUMBER(height), NUMBER(pivot), NUMBER(min),
      NUMBER(look_ahead), NUMBER(look_height), NUMBER(shoulder), NUMBER(chest));
#undef OWNER

#define OWNER sc_camera
TABLE(CAMERA, STRUCT(layout, CAMERA_LAYOUT), PLACE(pivot), PLACE(wanted), PLACE(stop),
      PLACE(position), PLACE(target), NUMBER(up), STRUCT(aim, AIM), NUMBER(duck), NUMBER(side),
      PLACE(trailing_y), NUMBER(arm), NUMBER(free), NUMBER(rise), NUMBER(hero_opacity));
#undef OWNER

#define OWNER sc_anim_blend
TABLE(BLEND, NUMBER(gaits), NUMBER(held), NUMBER(rate));
#undef OWNER

#define OWNER sc_anim
TABLE(ANIM, NUMBER(pose), STRUCT(fading, BLEND), UP_TO(state, SC_MOTIONS - 1),
      UP_TO(from, SC_MOTIONS - 1), NUMBER(weight), NUMBER(phase), NUMBER(rate), NUMBER(clock),
      TICKS(ticks), UP_TO(low, 1));
#undef OWNER

#define OWNER sc_snapshot
PUBLIC_TABLE(SC_SNAPSHOT_SCHEMA, UP_TO(earlier_ticks, INT32_MAX),
             STRUCTS(heroes, hero_count, HERO, SC_MAX_HEROES),
             STRUCTS(guards, guard_count, GUARD, SC_MAX_GUARDS),
             STRUCTS(trees, tree_count, TREE, SC_MAX_GUARDS),
             STRUCTS(bodies, body_count, BODY, SC_MAX_BODIES),
             STRUCTS(body_states, body_state_count, BODY_STATE, SC_MAX_BODIES),
             WORDS(solids_off, off_words), WORDS(solids_removed, removed_words),
             STRUCTS(triggers, trigger_count, TRIGGER_STATE, MAX_LISTED), WORDS(flags, flag_count),
             STRUCTS(noises, noise_count, NOISE, SC_MAX_NOISES),
             STRUCTS(cameras, camera_count, CAMERA, SC_MAX_HEROES),
             STRUCTS(hero_anims, hero_anim_count, ANIM, SC_MAX_HEROES),
             STRUCTS(guard_anims, guard_anim_count, ANIM, SC_MAX_GUARDS));
#undef OWNER
// clang-format on
