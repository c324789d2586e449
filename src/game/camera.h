/* A spring arm behind the hero, which keeps the camera out of the level. Only pulling in is sudden:
 * whatever else the level or a parameter asks of it takes several ticks. */
#ifndef SC_GAME_CAMERA_H
#define SC_GAME_CAMERA_H

#include "base/pod.h"
#include "collision/world.h"
#include "game/events.h"
#include "game/params.h"

#define SC_CAMERA_NEAR 0.1f
#define SC_MAX_AIM_PITCH 89.0f /* degrees; the arm keeps to it too */

SC_POD_BEGIN
/* Where the player is looking. Flight follows it, so it is gameplay; the camera takes a copy. */
typedef struct sc_aim {
    float yaw, pitch;
} sc_aim;

/* The lengths that place the camera, in metres. They ease after the parameters and the capsule, so
 * that a change in play does not move the picture at once. */
typedef struct sc_camera_layout {
    float distance, height, pivot, min, look_ahead, look_height, shoulder;
    float chest; /* above the foot */
} sc_camera_layout;

typedef struct sc_camera {
    sc_camera_layout layout;
    sc_vec3 pivot;
    sc_vec3 wanted; /* where the camera would be with nothing in the way */
    sc_vec3 stop;   /* where the sphere swept toward `wanted` came to rest */
    sc_vec3 position;
    sc_vec3 target; /* what the camera looks at */
    sc_vec3 up;     /* the picture's up, which stays defined when looking straight down */
    sc_aim aim;
    float duck;         /* how far the pivot is below its usual place */
    float side;         /* and how far to the right of the hero */
    float trailing_y;   /* the drawn body's foot, as camera.height_lag delays it */
    float arm;          /* pivot to camera */
    float free;         /* pivot to `stop` */
    float rise;         /* degrees by which it has swung up over the hero's head */
    float hero_opacity; /* under 1 when the camera is pressed against the hero */
} sc_camera;
SC_POD_END

/* Whom the camera follows. */
typedef struct sc_camera_target {
    sc_vec3 foot;
    float body_y; /* the drawn body's foot */
    float yaw;
    float radius, height;
} sc_camera_target;

typedef struct sc_camera_context {
    const sc_camera_params *params;
    const sc_query_world *query_world;
    sc_log *log;
} sc_camera_context;

/* Takes the aim from a command, or eases it after the target. Flight reads it before the move. */
void sc_aim_update(sc_aim *aim, const sc_command *command, float target_yaw,
                   const sc_camera_params *params);
sc_vec3 sc_aim_direction(sc_aim aim);

void sc_camera_follow(sc_camera *camera, const sc_camera_target *target,
                      const sc_camera_context *context);

/* Goes straight to its place, with no easing. */
void sc_camera_cut(sc_camera *camera, const sc_camera_target *target,
                   const sc_camera_context *context);

#endif
