/* The runner: round limbs hung from a pose, with an outline round each group of them. */
#include "base/trig.h"
#include "scene/sprite/sprite_internal.h"

#define HIP_HEIGHT 40.0f
#define THIGH 17.5f
#define SHIN 17.5f
#define UPPER_ARM 14.0f
#define FOREARM 13.0f
#define INK_WIDTH 1.4f
#define WAIST_BEND 0.25f /* radians */

enum {
    INK = 0x2a1f3d,
    SHADOW = 0x70284a,
    SKIN = 0xffcf9f,
    BLUSH = 0xff9d8a,
    HAIR = 0x7a4426,
    HAIR_SHINE = 0xa2622f,
    TUNIC = 0x2f7ff0,
    SLEEVE = 0x7dbaff,
    TROUSERS = 0xf6ecd6,
    LEATHER = 0x99552b,
    BUCKLE = 0xffd84a,
    SCARF = 0xf2453d,
    SCARF_SHADE = 0xcc2f38,
    WHITE = 0xffffff,

    SCARF_LINKS = 10,
    MAX_PIECES = 12
};

/* A joint's place, and the way that is down for what hangs from it. Forward is +x. */
typedef struct sprite_joint {
    vec2_t at, down;
} sprite_joint_t;

static vec2_t place_on(sprite_joint_t base, float forward, float down) {
    return vec2_mul_add(vec2_mul_add(base.at, base.down, down), vec2_perp(base.down), -forward);
}

/* A positive turn swings what hangs from it backward. */
static sprite_joint_t joint_on(sprite_joint_t base, float forward, float down, float turn) {
    const vec2_t turned = vec2_mul_add(xy(0, 0), base.down, sc_cos(turn));
    return (sprite_joint_t){place_on(base, forward, down),
                            vec2_mul_add(turned, vec2_perp(base.down), sc_sin(turn))};
}

/* Pieces that share one outline. */
typedef struct sprite_group {
    const canvas_t *canvas;
    vec2_t stretch; /* mirrors and squashes the figure */
    float shade;    /* darkens the far side's limbs */
    sdf_shape_t pieces[MAX_PIECES];
    uint32_t colours[MAX_PIECES];
    size_t count;
} sprite_group_t;

static vec2_t stretched(const sprite_group_t *group, vec2_t at) {
    return xy(at.x * group->stretch.x, at.y * group->stretch.y);
}

static void add(sprite_group_t *group, sdf_shape_t piece, uint32_t colour) {
    group->pieces[group->count] = piece;
    group->colours[group->count++] = colour;
}

static void add_limb(sprite_group_t *group, vec2_t from, float from_radius, vec2_t to,
                     float to_radius, uint32_t colour) {
    add(group, sdf_limb(stretched(group, from), from_radius, stretched(group, to), to_radius),
        colour);
}

static void add_disc(sprite_group_t *group, vec2_t at, float radius, uint32_t colour) {
    add_limb(group, at, radius, at, radius, colour);
}

static void add_oval(sprite_group_t *group, sprite_joint_t base, vec2_t at, vec2_t radii,
                     uint32_t colour) {
    add(group,
        sdf_oval(stretched(group, place_on(base, at.x, at.y)), radii,
                 stretched(group, vec2_perp(base.down))),
        colour);
}

static void paint(sprite_group_t *group, bool inked) {
    for (size_t i = 0; inked && i < group->count; i++) {
        canvas_fill(group->canvas, sdf_grown(group->pieces[i], INK_WIDTH), rgb(INK));
    }
    for (size_t i = 0; i < group->count; i++) {
        canvas_fill(group->canvas, group->pieces[i],
                    rgba_mix(rgb(group->colours[i]), rgb(SHADOW), group->shade));
    }
    group->count = 0;
}

static void draw_leg(sprite_group_t *group, sprite_joint_t pelvis, float hip_turn,
                     float knee_turn) {
    const sprite_joint_t hip = joint_on(pelvis, 0, 0, hip_turn);
    const sprite_joint_t knee = joint_on(hip, 0, THIGH, knee_turn);
    const sprite_joint_t ankle = joint_on(knee, 0, SHIN, 0);
    add_limb(group, hip.at, 6.2f, knee.at, 4.9f, TROUSERS);
    add_limb(group, knee.at, 4.9f, ankle.at, 4, TROUSERS);
    paint(group, true);
    add_limb(group, place_on(ankle, 0, -6), 4.9f, place_on(ankle, 0, 0.5f), 4.5f, LEATHER);
    add_limb(group, place_on(ankle, 0, 1), 4, place_on(ankle, 7, 1), 4.2f, LEATHER);
    paint(group, true);
    add_limb(group, place_on(ankle, 6.5f, -0.8f), 1, place_on(ankle, 8.2f, -0.4f), 1, 0xd08d52);
    paint(group, false);
}

static void draw_arm(sprite_group_t *group, sprite_joint_t chest, float shoulder_turn,
                     float elbow_turn) {
    const sprite_joint_t shoulder = joint_on(chest, -1, 0, shoulder_turn);
    const sprite_joint_t elbow = joint_on(shoulder, 0, UPPER_ARM, elbow_turn);
    add_limb(group, shoulder.at, 4.6f, elbow.at, 3.8f, SLEEVE);
    add_limb(group, elbow.at, 3.8f, place_on(elbow, 0, FOREARM - 5), 3.7f, SLEEVE);
    paint(group, true);
    add_disc(group, place_on(elbow, 0, FOREARM), 4.6f, SKIN);
    add_disc(group, place_on(elbow, 3.6f, FOREARM - 1.6f), 1.9f, SKIN);
    paint(group, true);
}

static void draw_trunk(sprite_group_t *group, sprite_joint_t pelvis) {
    add_limb(group, place_on(pelvis, 0, -4), 10.6f, place_on(pelvis, 0, -19), 9.4f, TUNIC);
    paint(group, true);
    add_limb(group, place_on(pelvis, -9.5f, -3), 2.1f, place_on(pelvis, 9.5f, -3), 2.1f, LEATHER);
    add_oval(group, pelvis, xy(7.5f, -3), xy(2.6f, 3), BUCKLE);
    paint(group, true);
}

/* It hangs when the runner stands, and streams out in a wave when it runs. */
static void draw_scarf_tail(sprite_group_t *group, sprite_joint_t neck,
                            const sprite_runner_t *runner, float length, float lag) {
    const float flap = lerpf(0.05f, 0.42f, runner->haste);
    sprite_joint_t link = {place_on(neck, -7, 1), xy(0, 1)};
    float radius = 2.2f;
    for (int32_t i = 1; i <= SCARF_LINKS; i++) {
        const float along = (float)i / SCARF_LINKS;
        const float wave = sc_sin_degrees(runner->seconds * 720 - along * 400 - lag * 300);
        const float lift = lerpf(0.75f - 0.7f * along, 1.72f, runner->haste) - lag;
        const sprite_joint_t swung =
            joint_on((sprite_joint_t){link.at, xy(0, 1)}, 0, 0, lift + flap * along * wave * 1.6f);
        const float next_radius = 0.7f + 2.5f * sc_sin_degrees(35 + 140 * along * along);
        link.at = place_on(swung, 0, length / SCARF_LINKS);
        link.at.y = minf(link.at.y, -next_radius); /* it lies on the ground */
        add_limb(group, swung.at, radius, link.at, next_radius, lag > 0 ? SCARF_SHADE : SCARF);
        radius = next_radius;
    }
    paint(group, true);
}

static void draw_face(sprite_group_t *group, sprite_joint_t head, float seconds) {
    const float blink_cycle = seconds / 3.3f;
    const bool blinking = blink_cycle - floorf(blink_cycle) > 0.965f;
    add_oval(group, head, xy(3.6f, 6.6f), xy(3.1f, 2), BLUSH);
    add_limb(group, place_on(head, 6.2f, 9.6f), 0.5f, place_on(head, 8, 11), 0.7f, INK);
    add_limb(group, place_on(head, 8, 11), 0.7f, place_on(head, 10.4f, 10.9f), 0.5f, INK);
    if (blinking) {
        add_limb(group, place_on(head, 6, 1.5f), 0.8f, place_on(head, 11.5f, 1.5f), 0.8f, INK);
    } else {
        add_oval(group, head, xy(8.6f, 0), xy(3.9f, 5), WHITE);
        add_oval(group, head, xy(9.8f, 0.2f), xy(2.5f, 3.9f), INK);
        add_disc(group, place_on(head, 10.5f, -1.4f), 1.05f, WHITE);
    }
    paint(group, false);
}

static void draw_head(sprite_group_t *group, sprite_joint_t head, float seconds) {
    static const struct {
        vec2_t root, tip;
        float radius;
    } LOCKS[] = {
        {{-8, 3}, {-19, 8}, 6.5f},   {{-9, -4}, {-23, -5}, 7.5f}, {{-5, -9}, {-18, -18}, 8},
        {{2, -11}, {-5, -23}, 7.5f}, {{6, -13}, {17, -17}, 5.5f}, {{7, -13}, {17, -7}, 4.8f},
    };
    add_disc(group, head.at, 16.5f, SKIN);
    add_disc(group, place_on(head, 15.6f, 4.4f), 2.3f, SKIN);
    paint(group, true);
    draw_face(group, head, seconds);
    for (size_t i = 0; i < COUNT_OF(LOCKS); i++) {
        add_limb(group, place_on(head, LOCKS[i].root.x, LOCKS[i].root.y), LOCKS[i].radius,
                 place_on(head, LOCKS[i].tip.x, LOCKS[i].tip.y), 1.2f, HAIR);
    }
    add_oval(group, head, xy(-3, -11), xy(13, 7.5f), HAIR);
    paint(group, true);
    add_limb(group, place_on(head, -5, -12), 1, place_on(head, 5, -14), 1.8f, HAIR_SHINE);
    paint(group, false);
    add_disc(group, place_on(head, -3.5f, 3.5f), 3.2f, SKIN);
    paint(group, true);
}

void draw_runner(const canvas_t *canvas, const sprite_runner_t *runner) {
    const float *pose = runner->pose->channels;
    const float squash = maxf(pose[SC_SQUASH], 0.1f);
    sprite_group_t group = {canvas, .stretch = {runner->facing / sqrtf(squash), squash}};
    const sprite_joint_t ground = {xy(0, 0), xy(0, 1)};
    const sprite_joint_t pelvis = joint_on(ground, 0, -HIP_HEIGHT - pose[SC_BOB], pose[SC_LEAN]);
    /* A runner's lean is at the waist; only a greater one takes the legs along. */
    const sprite_joint_t seat = joint_on(pelvis, 0, 0, -clampf(pose[SC_LEAN], 0, WAIST_BEND));
    const sprite_joint_t chest = joint_on(pelvis, 0, -19, 0);
    const sprite_joint_t neck = joint_on(pelvis, 0.5f, -27, -pose[SC_LEAN] / 2);

    draw_scarf_tail(&group, neck, runner, 27, 0.3f);
    draw_scarf_tail(&group, neck, runner, 38, 0);
    group.shade = 0.22f;
    draw_arm(&group, chest, pose[SC_SHOULDER_L], pose[SC_ELBOW_L]);
    draw_leg(&group, seat, pose[SC_HIP_L], pose[SC_KNEE_L]);
    group.shade = 0;

    draw_leg(&group, seat, pose[SC_HIP_R], pose[SC_KNEE_R]);
    draw_trunk(&group, pelvis);
    add_limb(&group, place_on(neck, -6, 0.5f), 4, place_on(neck, 6.5f, 1.5f), 4, SCARF);
    paint(&group, true);
    draw_head(&group, joint_on(neck, 1.5f, -16.5f, 0), runner->seconds);
    draw_arm(&group, chest, pose[SC_SHOULDER_R], pose[SC_ELBOW_R]);
}
