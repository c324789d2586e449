#include "sim/guard/fan.h"

#include "base/trig.h"
#include "collide/cast.h"
#include "sim/guard/sight.h"

sc_fan sc_guard_fan(const sc_guard *guard, const sc_params *params, bool hero_lit,
                    const sc_space *space) {
    const float range = sc_sight_range(&params->guard, hero_lit);
    const float half_angle = params->guard.half_angle;
    sc_fan fan = {.eye = vec_raise(guard->mover.foot, params->guard.eye_height)};
    for (int32_t i = 0; i < SC_FAN_RAYS; i++) {
        const float bearing = lerpf(half_angle, -half_angle, (float)i / (SC_FAN_RAYS - 1));
        const sc_vec3 end = vec_along(fan.eye, sc_yaw_direction(guard->mover.yaw + bearing), range);
        sc_hit hit;
        const bool cut = params->guard.occlusion && sc_cast_ray(space, fan.eye, end, &hit);
        fan.ends[i] = cut ? vec_lerp(fan.eye, end, hit.fraction) : end;
    }
    return fan;
}
