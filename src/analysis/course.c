#include "analysis/course.h"

#include "base/timestep.h"
#include "base/trig.h"

#define FAR ((float)COURSE_LENGTH)
#define HALF_WIDTH 8.0f
#define THICKNESS 8.0f /* more than the tallest capsule */
#define RAMP_LENGTH 8.0f
#define FINISH 0.25f /* metres past the obstacle's edge */

enum {
    MAX_BLOCKS = 3,
    CROUCH_TICKS = 10 /* in which a hero gets down before it reaches the opening */
};

/* ---- Building -------------------------------------------------------------------------------- */

/* Corner i is at the high x, y or z for each of its bits 0, 1 and 2. */
typedef struct block {
    sc_vec3 corners[8];
} block_t;

static const uint32_t BLOCK_INDICES[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                         2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

static block_t box_of(sc_vec3 low, sc_vec3 high) {
    block_t block;
    for (uint32_t i = 0; i < COUNT_OF(block.corners); i++) {
        block.corners[i] =
            vec3(i & 1U ? high.x : low.x, i & 2U ? high.y : low.y, i & 4U ? high.z : low.z);
    }
    return block;
}

/* As wide as the course. */
static block_t slab_of(float from, float to, float bottom, float top) {
    return box_of(vec3(from, bottom, -HALF_WIDTH), vec3(to, top, HALF_WIDTH));
}

static uint32_t lay_out(obstacle_kind_t obstacle, float size, block_t *blocks) {
    blocks[0] = slab_of(-FAR, obstacle == OBSTACLE_GAP ? 0 : FAR, -THICKNESS, 0);
    switch (obstacle) {
    case OBSTACLE_GAP:
        blocks[1] = slab_of(size, size + FAR, -THICKNESS, 0);
        return 2;
    case OBSTACLE_LEDGE:
    case OBSTACLE_LADDER:
        blocks[1] = slab_of(0, FAR, -THICKNESS, size);
        return 2;
    case OBSTACLE_SLOPE:
        blocks[1] = slab_of(0, RAMP_LENGTH * sc_cos_degrees(size), -THICKNESS, 0);
        blocks[1].corners[3].y = blocks[1].corners[7].y = RAMP_LENGTH * sc_sin_degrees(size);
        return 2;
    case OBSTACLE_OPENING:
        blocks[1] = slab_of(0, FAR, size, size + THICKNESS);
        return 2;
    case OBSTACLE_PASSAGE:
        blocks[1] = box_of(vec3(0, -THICKNESS, size / 2), vec3(FAR, THICKNESS, HALF_WIDTH));
        blocks[2] = box_of(vec3(0, -THICKNESS, -HALF_WIDTH), vec3(FAR, THICKNESS, -size / 2));
        return 3;
    default:
        return 1;
    }
}

void course_build(course_t *course, obstacle_kind_t obstacle, float size) {
    block_t blocks[MAX_BLOCKS];
    sc_solid solids[MAX_BLOCKS];
    const uint32_t count = lay_out(obstacle, size, blocks);
    for (uint32_t i = 0; i < count; i++) {
        solids[i] = (sc_solid){.vertices = &blocks[i].corners->x,
                               .indices = BLOCK_INDICES,
                               .vertex_count = COUNT_OF(blocks[i].corners),
                               .triangle_count = COUNT_OF(BLOCK_INDICES) / 3,
                               .surface = i > 0 && obstacle == OBSTACLE_LADDER ? SC_LADDER : 0};
    }
    sc_world_destroy(course->world);
    course->world = NULL;
    course->failed |=
        sc_world_create_about(solids, count, &(sc_point){0}, &course->world, NULL) != SC_OK;
    course->query_world = (sc_query_world){.world = course->world};
    course->obstacle = obstacle;
    course->size = size;
}

void course_init(course_t *course, const sc_params *params) {
    *course = (course_t){.params = *params};
    course->failed = sc_log_init(&course->log, 1, 0, NULL) != SC_OK;
    course_build(course, OBSTACLE_NONE, 0);
}

void course_release(course_t *course) {
    sc_world_destroy(course->world);
    sc_log_release(&course->log);
}

/* ---- Playing --------------------------------------------------------------------------------- */

static sc_mover_context mover_context(course_t *course) {
    return (sc_mover_context){&course->params.mover, &course->query_world, .log = &course->log};
}

static void extend_path(const course_t *course) {
    if (course->path) {
        sc_array_add(course->path, &course->hero.mover.foot, sizeof(sc_vec3));
    }
}

void course_start(course_t *course, sc_vec3 foot, float speed) {
    course->tick = 0;
    course->hero =
        (sc_hero){.vitals = sc_vitals_full(&course->params.vitals), .aim = {.yaw = COURSE_YAW}};
    if (!course->failed) {
        const sc_mover_context context = mover_context(course);
        sc_hero_place(&course->hero, foot, COURSE_YAW, &context);
        course->hero.mover.velocity.x = speed;
        extend_path(course);
    }
}

void course_step(course_t *course, sc_command command) {
    sc_hero *hero = &course->hero;
    course->tick++;
    if (course->failed) {
        return;
    }
    const sc_hero_context context = {.params = &course->params, .mover = mover_context(course)};
    sc_log_clear(&course->log);
    sc_hero_tick(hero, &command, &context);
    sc_vitals_tick(&hero->vitals, (sc_vitals_input){.flying = hero->mode == SC_MODE_FLY},
                   &course->params.vitals);
    extend_path(course);
}

/* `since` counts ticks from that of the first press. */
static sc_command command_at(const attempt_t *attempt, int32_t since) {
    const bool lets_go = since + 1 <= attempt->air_jumps * attempt->jump_every &&
                         (since + 1) % maxi(attempt->jump_every, 1) == 0;
    return (sc_command){.move_x = 1,
                        .jump = attempt->jumps && since >= 0 && !lets_go,
                        .crouch = attempt->crouches,
                        .dash = attempt->dash_after > 0 && since == attempt->dash_after};
}

/* A slope's is far enough up that no step could have reached it. */
static sc_vec3 finish_of(const course_t *course) {
    const float along = RAMP_LENGTH / 2;
    switch (course->obstacle) {
    case OBSTACLE_GAP:
        return vec3(course->size + FINISH, 0, 0);
    case OBSTACLE_LEDGE:
        return vec3(FINISH, course->size, 0);
    case OBSTACLE_SLOPE:
        return vec3(along * sc_cos_degrees(course->size), 0, 0);
    default:
        return vec3(FINISH, 0, 0);
    }
}

bool course_attempt(course_t *course, const attempt_t *attempt) {
    const sc_mover *mover = &course->hero.mover;
    const sc_vec3 finish = finish_of(course);
    const float speed = course_run_speed(course);
    const float stride = maxf(speed * SC_DT, 1e-4f);
    const float clear = -course->params.mover.radius - FINISH;
    const int32_t run_up = (int32_t)ceilf(maxf(attempt->take_off - clear, 0) / stride) +
                           (attempt->crouches ? CROUCH_TICKS : 0);
    const int32_t last_press =
        run_up + 1 + maxi(attempt->air_jumps * attempt->jump_every, attempt->dash_after);
    course_start(course, vec3(attempt->take_off - (float)run_up * stride, 0, 0), speed);
    while (course->tick < COURSE_MAX_TICKS && !course->failed) {
        const float before = mover->foot.x;
        course_step(course, command_at(attempt, course->tick - run_up));
        if (mover->grounded && mover->foot.x > finish.x && mover->foot.y > finish.y - FINISH) {
            return true;
        }
        const bool is_stopped = mover->grounded && mover->foot.x <= before;
        const bool is_falling = mover->velocity.y < 0 && mover->foot.y < -2 * mover->radius;
        if (course->tick > last_press && (is_stopped || is_falling)) {
            break;
        }
    }
    return false;
}
