/* Poses a character's rig, and draws the character. */
#include "scene/models/characters.h"

#include "base/rng.h"
#include "base/timestep.h"
#include "collision/cast.h"
#include "game/anim.h"
#include "scene/models/authored.h"
#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"
#include "scene/models/effects.h"
#include "scene/models/model.h"
#include "scene/models/placeholders.h"
#include "view/palette.h"
#include "view/panels.h"

/* ---- The rig --------------------------------------------------------------------------------- */

#define SPRITE_UNIT (MODEL_HEIGHT / 100)
#define MIN_PELVIS_HEIGHT 0.24f /* lying on its back */
#define ARM_SPREAD_DEGREES 16.0f

static float degrees_of(const sc_pose *pose, int32_t channel) {
    return to_degrees(pose->channels[channel]);
}

static sc_transform hinge(sc_transform parent, sc_vec3 offset, float degrees) {
    return transform_turn(transform_move(parent, offset), vec3(degrees, 0, 0));
}

/* Side 0 is the left, and 1 the right. */
static void pose_limbs(const proportions_t *body, const sc_pose *pose, int32_t side,
                       sc_transform *joints) {
    const float mirror = side ? -1.0f : 1.0f;
    const sc_transform thigh =
        hinge(joints[ROOT], vec3(mirror * body->hip.x, 0, 0), degrees_of(pose, SC_HIP_L + side));
    joints[THIGH_L + side] = thigh;
    joints[SHIN_L + side] =
        hinge(thigh, vec3(0, -body->thigh, 0), degrees_of(pose, SC_KNEE_L + side));

    const sc_vec3 shoulder = vec3(mirror * body->shoulder.x, body->shoulder.y, 0);
    const sc_transform arm = transform_turn(
        transform_move(joints[TORSO], shoulder),
        vec3(degrees_of(pose, SC_SHOULDER_L + side), 0, mirror * ARM_SPREAD_DEGREES));
    joints[ARM_L + side] = arm;
    joints[FOREARM_L + side] =
        hinge(arm, vec3(0, -body->arm, 0), degrees_of(pose, SC_ELBOW_L + side));
}

/* A weapon is carried upright from a low hand, and reaches out along a raised arm. */
static sc_transform grip(const proportions_t *body, const sc_pose *pose, sc_transform forearm) {
    const float raised = -degrees_of(pose, SC_SHOULDER_R) - degrees_of(pose, SC_ELBOW_R);
    const float wrist = lerpf(48, 135, smoothstep((raised - 35) / 75));
    return transform_turn(transform_move(forearm, vec3(0, -body->forearm, 0)), vec3(wrist, 0, 18));
}

/* `feet` stands on the ground and carries the character's scale. */
static void rig_pose(const proportions_t *body, const sc_pose *pose, sc_transform feet,
                     sc_transform joints[JOINT_NAMES]) {
    const float squash = maxf(pose->channels[SC_SQUASH], 0.5f);
    const float bulge = 1 / sqrtf(squash);
    const float lean = degrees_of(pose, SC_LEAN);
    const float bob = pose->channels[SC_BOB] * SPRITE_UNIT;
    const sc_transform squashed = transform_stretch(feet, vec3(bulge, squash, bulge));

    joints[ROOT] = hinge(squashed, vec3(0, maxf(body->hip.y + bob, MIN_PELVIS_HEIGHT), 0), lean);
    const float twist = 0.08f * (degrees_of(pose, SC_SHOULDER_L) - degrees_of(pose, SC_SHOULDER_R));
    joints[TORSO] = transform_turn(joints[ROOT], vec3(body->stoop, twist, 0));

    /* The head looks ahead whatever the body does, and a little up, to show its face. */
    const float nod = -0.7f * maxf(lean, 0) - body->stoop - 11;
    joints[HEAD] = transform_turn(transform_move(joints[TORSO], body->neck), vec3(nod, -twist, 0));
    joints[CREST] =
        transform_turn(transform_move(joints[HEAD], vec3(0, 0.48f, 0)),
                       vec3(clampf(250 * bob, -14, 14) - 0.3f * maxf(lean, 0), 1.5f * twist, 0));

    pose_limbs(body, pose, 0, joints);
    pose_limbs(body, pose, 1, joints);
    joints[WEAPON] = grip(body, pose, joints[FOREARM_R]);
}

/* ---- Drawing --------------------------------------------------------------------------------- */

enum {
    HURT_FLASH_TICKS = 14
};

#define SHADE_TINT 0x241c50
#define BLOB_SHADOW_REACH 8.0f
#define SHADOW_REACH 4.0f /* a character this far out of the picture may still cast into it */

static const uint32_t TEAM_COLOURS[] = {0x9a4c90, 0xc8742c, 0x34506c, 0xa83434};

sc_character_capsule character_body(const tick_view_t *tick_view, int32_t actor) {
    const sc_game_state *game = tick_view->game;
    const sc_mover *mover =
        actor < 0 ? &game->heroes[sc_hero_slot(actor)].mover : &game->guards[actor].mover;
    float radius = mover->radius;
    float height = mover->height;
    if (actor >= 0) {
        const sc_params own = sc_game_state_guard_params(game, (uint32_t)actor);
        radius = own.guard.radius;
        height = own.guard.height;
    }
    return (sc_character_capsule){vec3(mover->foot.x, mover->body_y, mover->foot.z), radius,
                                  maxf(height, 2 * radius)};
}

static void pose_character(character_t *character, const sc_pose *pose, sc_vec3 degrees) {
    const sc_transform feet = transform_turn(transform_at(character->body.foot), degrees);
    character->feet = transform_scale(feet, character->body.height / MODEL_HEIGHT);
    rig_pose(&character->built_in->body, pose, character->feet, character->joints);
}

/* One with no clips follows the pelvis as a whole: it bobs, leans, squashes and falls. */
static void draw_mesh(draw_list_t *draw_list, const character_t *character, tint_t tint) {
    const sc_vec3 soles = vec3(0, -character->built_in->body.hip.y, 0);
    const sc_transform with_pelvis = transform_move(character->joints[ROOT], soles);
    const level_model_t *model = character->mesh;
    skin_pose_t pose;
    if (model->asset->clip_count > 0) {
        clip_player_pose(character->player, model, transform_scale(character->feet, MODEL_HEIGHT),
                         &pose);
    } else {
        const sc_transform feet = transform_scale(with_pelvis, MODEL_HEIGHT);
        skin_pose(model->asset, NULL, 0, transform_within(&feet, &model->fit), &pose);
    }
    authored_draw_model(draw_list, model, &pose, tint);
}

/* Straight below, to show where a jump will come down. */
static void draw_blob_shadow(draw_list_t *draw_list, const sc_game_state *game,
                             sc_character_capsule body) {
    const sc_query_world query_world = sc_game_state_query_world(game);
    sc_hit ground;
    if (sc_cast_ray(&query_world, vec_add_y(body.foot, body.radius),
                    vec_add_y(body.foot, -BLOB_SHADOW_REACH), &ground)) {
        const sc_vec3 across =
            vec_scale(vec_normalize(vec_cross(ground.normal, vec3(0, 0, 1))), 1.35f * body.radius);
        const sc_transform blot = {vec_mul_add(ground.point, ground.normal, 0.03f), across,
                                   vec_cross(ground.normal, across), ground.normal};
        const sc_transform core = transform_scale(blot, 0.75f);
        const rgba_t shade = colour_with_alpha(PALETTE_INK, 0.3f * (1 - ground.fraction));
        debug_draw_disc(draw_list, &blot, shade, colour_fade(shade, 0.2f));
        debug_draw_disc(draw_list, &core, shade, colour_fade(shade, 0.5f));
    }
}

static void draw_character(draw_list_t *draw_list, const tick_view_t *tick_view,
                           const character_t *character, tint_t tint) {
    const float girth = 0.21f * character->body.height;
    draw_list_capsule(
        draw_list,
        (raster_capsule_t){transform_point(&character->joints[ROOT], vec3(0, -0.08f, 0)),
                           transform_point(&character->joints[HEAD], vec3(0, 0.22f, 0)), girth});
    if (!draw_list_shows(draw_list, character->joints[HEAD].at, character->body.height)) {
        return;
    }
    draw_blob_shadow(draw_list, tick_view->game, character->body);
    if (character->mesh->asset) {
        draw_mesh(draw_list, character, tint);
    } else {
        model_draw(draw_list, character->built_in, character->joints, tint);
    }
}

void character_draw_hero(draw_list_t *draw_list, const tick_view_t *tick_view, uint32_t slot) {
    const sc_game_state *game = tick_view->game;
    const sc_hero *hero = &game->heroes[slot];
    const int32_t actor = sc_hero_actor(slot);
    const sc_hero_params *params = &tick_view->game->params.hero;
    character_t knight = {.built_in = &PLACEHOLDERS[MODEL_KNIGHT],
                          .mesh = tick_view_model(tick_view, actor),
                          .player = tick_view_player(tick_view, actor),
                          .body = character_body(tick_view, actor)};

    if (hero->mover.crouched) { /* the pose does the crouching */
        knight.body.height = maxf(knight.body.height, game->params.mover.height);
    }

    const float hurt =
        maxf(1 - (float)tick_view_hero_effects(tick_view, slot)->hit_age / HURT_FLASH_TICKS, 0);
    tint_t tint = {colour_with_alpha(PALETTE_RED, 0.7f * hurt), PALETTE_HEROES[slot]};
    if (hurt == 0 && slot > 0 && knight.mesh->asset) { /* a mesh has no part in the team's colour */
        tint.colour = colour_with_alpha(PALETTE_HEROES[slot], 0.35f);
    }
    if (hurt == 0 && hero_is_shaded(tick_view, slot)) {
        tint.colour = colour_with_alpha(SHADE_TINT, 0.4f);
    }
    float yaw = hero->mover.yaw;
    if (hero->mode == SC_MODE_TELEPORT) {
        const float gone =
            smoothstep(to_seconds(hero->mode_ticks) / maxf(params->teleport_time, SC_DT));
        tint.colour = colour_with_alpha(PALETTE_TELEPORT, 0.9f * gone);
        yaw += 540 * gone * gone;
        knight.body.foot.y += 0.7f * gone;
        knight.body.height *= 1 - 0.6f * gone * gone;
    }
    pose_character(&knight, &game->hero_anims[slot].pose, vec3(-14 * hurt, yaw, 0));
    draw_character(draw_list, tick_view, &knight, tint);

    if (hero->has_lantern) {
        effect_lantern(draw_list, &knight, hero->lit, tint);
    }
    if (hero->mode == SC_MODE_FLY) {
        effect_booster(draw_list, &knight, game->header->tick);
    }
    const float swing = to_seconds(hero->swing_ticks) / maxf(params->attack_time, SC_DT);
    effect_weapon_trail(draw_list, &knight, yaw, (swing - 0.35f) / 0.4f, 0xe6f4ff);
}

void character_draw_guard(draw_list_t *draw_list, const tick_view_t *tick_view, uint32_t index) {
    const sc_guard *guard = &tick_view->game->guards[index];
    character_t goblin = {.built_in = &PLACEHOLDERS[MODEL_GOBLIN],
                          .mesh = tick_view_model(tick_view, (int32_t)index),
                          .player = tick_view_player(tick_view, (int32_t)index),
                          .body = character_body(tick_view, (int32_t)index)};
    if (!draw_list_shows(draw_list, guard->mover.foot, SHADOW_REACH + goblin.body.height) ||
        guard->mover.foot.y > draw_list->ceiling) {
        return;
    }

    const float daze = minf((float)guard->stun_ticks / 10, 1);
    const sc_vec3 reel = sc_yaw_direction(360 * cycle_of(tick_view_tick(tick_view), 40));
    pose_character(&goblin, &tick_view->game->guard_anims[index].pose,
                   vec3(daze * (8 * reel.z - 6), guard->mover.yaw, daze * 9 * reel.x));
    draw_character(draw_list, tick_view, &goblin,
                   (tint_t){.colour = colour_with_alpha(PALETTE_WHITE, 0.2f * daze),
                            .team_colour = TEAM_COLOURS[index % COUNT_OF(TEAM_COLOURS)]});
    if (daze > 0) {
        effect_daze(draw_list, &goblin, tick_view_tick(tick_view));
    }
    if (guard->swing_ticks > 0) {
        const sc_params own = sc_game_state_guard_params(tick_view->game, (uint32_t)index);
        const float swing = to_seconds(guard->swing_ticks) / maxf(own.guard.swing_time, SC_DT);
        effect_weapon_trail(draw_list, &goblin, guard->mover.yaw, (swing - 0.38f) / 0.17f,
                            0xffc890);
    }
}
