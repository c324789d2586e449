/* Jolt as its documentation advises: the level is one static mesh in an optimised broad phase, and
 * the character is a capsule on its foot, moved by ExtendedUpdate. All else is at its default. */
#include "bench/jolt.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cmath>

using namespace JPH;

namespace {

constexpr float TICK_SECONDS = 1.0f / SC_TICK_RATE;
constexpr float RISING = 0.1f; /* m/s, above which it is leaving the ground */
constexpr uint SCRATCH_BYTES = 1 << 20;

Vec3 vector_of(sc_vec3 v) {
    return {v.x, v.y, v.z};
}

float share_a_tick(float rate) {
    return 1 - std::exp(-rate * TICK_SECONDS);
}

ShapeRefC level_shape(const sc_vec3 *corners, size_t corner_count) {
    TriangleList triangles;
    for (size_t i = 0; i < corner_count; i += 3) {
        triangles.emplace_back(vector_of(corners[i]), vector_of(corners[i + 1]),
                               vector_of(corners[i + 2]));
    }
    return MeshShapeSettings(triangles).Create().Get();
}

CharacterVirtualSettings character_settings(const jolt_tuning_t &tuning) {
    CharacterVirtualSettings settings;
    settings.mShape = new RotatedTranslatedShape(
        Vec3(0, tuning.height / 2, 0), Quat::sIdentity(),
        new CapsuleShape(tuning.height / 2 - tuning.radius, tuning.radius));
    settings.mMaxSlopeAngle = DegreesToRadians(tuning.slope_limit);
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), -tuning.radius);
    return settings;
}

} // namespace

struct jolt_walker {
    BroadPhaseLayerInterfaceTable layers{1, 1};
    ObjectVsBroadPhaseLayerFilter any_broad_layer;
    ObjectLayerPairFilter any_layer;
    TempAllocatorImpl scratch{SCRATCH_BYTES};
    PhysicsSystem physics;
    Ref<CharacterVirtual> character;
    CharacterVirtual::ExtendedUpdateSettings steps;
    Vec3 gravity, run;
    float ground_share, air_share, jump_speed;
};

jolt_walker_t *jolt_create(const sc_vec3 *corners, size_t corner_count,
                           const jolt_tuning_t *tuning) {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();

    auto *walker = new jolt_walker_t;
    walker->layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
    walker->physics.Init(1, 0, 1, 1, walker->layers, walker->any_broad_layer, walker->any_layer);
    const BodyCreationSettings level(level_shape(corners, corner_count), RVec3::sZero(),
                                     Quat::sIdentity(), EMotionType::Static, 0);
    walker->physics.GetBodyInterface().CreateAndAddBody(level, EActivation::DontActivate);
    walker->physics.OptimizeBroadPhase();

    const CharacterVirtualSettings settings = character_settings(*tuning);
    walker->character =
        new CharacterVirtual(&settings, RVec3::sZero(), Quat::sIdentity(), &walker->physics);
    walker->steps.mWalkStairsStepUp = Vec3(0, tuning->step_height, 0);
    walker->steps.mStickToFloorStepDown = Vec3(0, -tuning->snap_reach, 0);
    walker->gravity = Vec3(0, -tuning->gravity, 0);
    walker->ground_share = share_a_tick(tuning->ground_rate);
    walker->air_share = share_a_tick(tuning->air_rate);
    walker->jump_speed = tuning->jump_speed;
    return walker;
}

void jolt_destroy(jolt_walker_t *walker) {
    delete walker;
    UnregisterTypes();
    delete Factory::sInstance;
    Factory::sInstance = nullptr;
}

void jolt_place(jolt_walker_t *walker, sc_vec3 foot) {
    walker->run = Vec3::sZero();
    walker->character->SetPosition(vector_of(foot));
    walker->character->SetLinearVelocity(Vec3::sZero());
    walker->character->RefreshContacts({}, {}, {}, {}, walker->scratch);
}

bool jolt_tick(jolt_walker_t *walker, sc_vec3 wish, bool jump, sc_vec3 *foot) {
    CharacterVirtual &character = *walker->character;
    float upward = character.GetLinearVelocity().GetY();
    const bool standing =
        character.GetGroundState() == CharacterVirtual::EGroundState::OnGround && upward < RISING;
    if (standing) {
        upward = jump ? walker->jump_speed : 0;
    }
    walker->run +=
        (vector_of(wish) - walker->run) * (standing ? walker->ground_share : walker->air_share);
    character.SetLinearVelocity(walker->run + Vec3(0, upward, 0) + walker->gravity * TICK_SECONDS);
    character.ExtendedUpdate(TICK_SECONDS, walker->gravity, walker->steps, {}, {}, {}, {},
                             walker->scratch);

    const RVec3 position = character.GetPosition();
    *foot = {position.GetX(), position.GetY(), position.GetZ()};
    return character.GetGroundState() == CharacterVirtual::EGroundState::OnGround;
}
