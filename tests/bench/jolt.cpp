/* Jolt as its documentation advises: the level is one static mesh in an optimised broad phase, and
 * the character is a capsule on its foot, moved by ExtendedUpdate. All else is at its default.
 * Decks are kinematic boxes in a layer of their own. */
#include "bench/jolt.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cmath>
#include <vector>

using namespace JPH;

namespace {

constexpr float TICK_SECONDS = 1.0f / SC_TICK_RATE;
constexpr float RISING = 0.1f; /* m/s, above which it is leaving the ground */
constexpr uint SCRATCH_BYTES = 1 << 22;
constexpr uint MAX_BODIES = 256;
constexpr ObjectLayer FIXED = 0, MOVING = 1;

/* Only the character collides, so a physics step looks for no pairs. */
struct NoLayer final : ObjectVsBroadPhaseLayerFilter {
    bool ShouldCollide(ObjectLayer, BroadPhaseLayer) const override {
        return false;
    }
};

/* Jolt's globals, for as long as the program runs. */
struct Library {
    Library() {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
};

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
    BroadPhaseLayerInterfaceTable layers{2, 2};
    NoLayer no_layer;
    ObjectLayerPairFilterTable no_pair{2};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    TempAllocatorImpl scratch{SCRATCH_BYTES};
    PhysicsSystem physics;
    Ref<CharacterVirtual> character;
    CharacterVirtual::ExtendedUpdateSettings steps;
    Vec3 gravity, run, deck_velocity;
    float ground_share, air_share, jump_speed;
    const jolt_deck_t *decks = nullptr;
    std::vector<Body *> bodies; /* one for each deck */
    bool stepped = false;
    int32_t tick = 0;
};

jolt_walker_t *jolt_create(const sc_vec3 *corners, size_t corner_count,
                           const jolt_tuning_t *tuning) {
    static const Library library;
    auto *walker = new jolt_walker_t;
    walker->layers.MapObjectToBroadPhaseLayer(FIXED, BroadPhaseLayer(FIXED));
    walker->layers.MapObjectToBroadPhaseLayer(MOVING, BroadPhaseLayer(MOVING));
    walker->physics.Init(MAX_BODIES, 0, 16, 16, walker->layers, walker->no_layer, walker->no_pair);
    const BodyCreationSettings level(level_shape(corners, corner_count), RVec3::sZero(),
                                     Quat::sIdentity(), EMotionType::Static, FIXED);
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
}

void jolt_add_decks(jolt_walker_t *walker, const jolt_deck_t *decks, size_t count, bool stepped) {
    BodyInterface &interface = walker->physics.GetBodyInterface();
    for (const jolt_deck_t *deck = decks; deck < decks + count; deck++) {
        BodyCreationSettings settings(new BoxShape(vector_of(deck->half)), vector_of(deck->centre),
                                      Quat::sIdentity(), EMotionType::Kinematic, MOVING);
        settings.mAllowSleeping = false;
        settings.mAngularVelocity = Vec3(0, DegreesToRadians(deck->spin), 0);
        walker->bodies.push_back(interface.CreateBody(settings));
        interface.AddBody(walker->bodies.back()->GetID(), EActivation::Activate);
    }
    walker->physics.OptimizeBroadPhase();
    walker->decks = decks;
    walker->stepped = stepped;
}

static Vec3 deck_position(const jolt_deck_t &deck, int32_t tick) {
    return vector_of(deck.centre) + vector_of(deck_offset(&deck, tick));
}

/* They change only where a deck turns back. */
static void set_deck_velocities(jolt_walker_t *walker) {
    for (size_t i = 0; i < walker->bodies.size(); i++) {
        const jolt_deck_t &deck = walker->decks[i];
        if (deck.trip_ticks > 0 && walker->tick % deck.trip_ticks == 0) {
            const Vec3 by =
                deck_position(deck, walker->tick + 1) - deck_position(deck, walker->tick);
            walker->bodies[i]->SetLinearVelocity(by * SC_TICK_RATE);
        }
    }
}

static void move_decks(jolt_walker_t *walker) {
    walker->tick++;
    if (walker->stepped) {
        walker->physics.Update(TICK_SECONDS, 1, &walker->scratch, &walker->jobs);
        return;
    }
    BodyInterface &interface = walker->physics.GetBodyInterfaceNoLock();
    for (size_t i = 0; i < walker->bodies.size(); i++) {
        const jolt_deck_t &deck = walker->decks[i];
        const float yaw = DegreesToRadians(deck.spin) * TICK_SECONDS * (float)walker->tick;
        interface.SetPositionAndRotation(
            walker->bodies[i]->GetID(), deck_position(deck, walker->tick),
            deck.spin != 0 ? Quat::sRotation(Vec3::sAxisY(), yaw) : Quat::sIdentity(),
            EActivation::DontActivate);
    }
}

void jolt_place(jolt_walker_t *walker, sc_vec3 foot) {
    walker->run = walker->deck_velocity = Vec3::sZero();
    walker->character->SetPosition(vector_of(foot));
    walker->character->SetLinearVelocity(Vec3::sZero());
    walker->character->RefreshContacts({}, {}, {}, {}, walker->scratch);
}

bool jolt_tick(jolt_walker_t *walker, sc_vec3 wish, bool jump, sc_vec3 *foot) {
    CharacterVirtual &character = *walker->character;
    const bool has_decks = !walker->bodies.empty();
    if (has_decks) {
        set_deck_velocities(walker);
        character.UpdateGroundVelocity();
    }
    const Vec3 ground = character.GetGroundVelocity();
    float upward = character.GetLinearVelocity().GetY();
    const bool standing = character.GetGroundState() == CharacterVirtual::EGroundState::OnGround &&
                          upward - ground.GetY() < RISING;
    if (standing) {
        upward = ground.GetY() + (jump ? walker->jump_speed : 0);
        walker->deck_velocity = Vec3(ground.GetX(), 0, ground.GetZ());
    }
    walker->run +=
        (vector_of(wish) - walker->run) * (standing ? walker->ground_share : walker->air_share);
    character.SetLinearVelocity(walker->run + walker->deck_velocity + Vec3(0, upward, 0) +
                                walker->gravity * TICK_SECONDS);
    character.ExtendedUpdate(TICK_SECONDS, walker->gravity, walker->steps, {}, {}, {}, {},
                             walker->scratch);
    if (has_decks) {
        move_decks(walker);
    }

    const RVec3 position = character.GetPosition();
    *foot = {position.GetX(), position.GetY(), position.GetZ()};
    return character.GetGroundState() == CharacterVirtual::EGroundState::OnGround &&
           (!has_decks || character.GetGroundBodyID().GetIndex() > 0);
}
