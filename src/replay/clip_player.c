#include "replay/clip_player.h"

#include <string.h>

#include "base/timestep.h"

static const float MAX_HASTE = 2.5f;  /* times a clip's own pace; past it, feet are only a blur */
static const float PHASE_CYCLES = 12; /* every clip's count of cycles divides it */

static float seconds_of(const level_model_t *model, const model_clip_t *clip) {
    return clip->index == ASSET_NONE ? 0 : model->asset->clips[clip->index].seconds;
}

static bool loops(sc_motion motion) {
    return sc_is_cycle(motion) || motion == SC_MOTION_FLY;
}

/* A clip that goes round carries on where it is still fading, so that it needs only one layer. The
 * faintest layer makes room. */
static void begin_layer(clip_player_t *player, const level_model_t *model, sc_motion motion) {
    clip_layer_t *layers = player->layers;
    clip_layer_t begun = {.motion = motion};
    for (clip_layer_t *layer = layers + 1; layer < layers + CLIP_LAYERS; layer++) {
        const model_clip_t *clip = &model->clips[layer->motion];
        if (layer->weight == 0 || !(clip->cycles > 0 || loops(clip->motion))) {
            continue;
        }
        begun.seconds = layer->motion == motion ? layer->seconds : begun.seconds;
        if (layer->motion == layers[0].motion) {
            layers[0].weight += layer->weight;
            layer->weight = 0;
        }
    }
    size_t faintest = 0;
    for (size_t i = 1; i < CLIP_LAYERS; i++) {
        faintest = layers[i].weight <= layers[faintest].weight ? i : faintest;
    }
    memmove(&layers[1], &layers[0], faintest * sizeof *layers);
    layers[0] = begun;
}

static float fading_weight(const clip_player_t *player) {
    float fading = 0;
    for (size_t i = 1; i < CLIP_LAYERS; i++) {
        fading += player->layers[i].weight;
    }
    return fading;
}

static void share_weights(clip_player_t *player, float arriving) {
    const float fading = fading_weight(player);
    player->layers[0].weight = fading > 0 ? arriving : 1;
    for (size_t i = 1; i < CLIP_LAYERS && fading > 0; i++) {
        player->layers[i].weight *= (1 - arriving) / fading;
    }
}

static bool is_swing(sc_motion motion) {
    return motion == SC_MOTION_SLASH || motion == SC_MOTION_SMASH || motion == SC_MOTION_THROW;
}

/* A swing and a climb keep the game's pace, and hold still as they fade. */
static float later_seconds(const level_model_t *model, const clip_layer_t *layer,
                           const sc_anim *current) {
    const model_clip_t *clip = &model->clips[layer->motion];
    const float length = seconds_of(model, clip);
    if (is_swing(clip->motion)) {
        return current ? current->clock * length : layer->seconds;
    }
    if (clip->motion == SC_MOTION_CLIMB) {
        return current ? current->phase * length : layer->seconds;
    }
    const float later = layer->seconds + SC_DT;
    return loops(clip->motion) && length > 0 ? fmodf(later, length) : minf(later, length);
}

static float cycle_rate(const level_model_t *model, const model_clip_t *clip, float speed) {
    const float own = (float)clip->cycles / seconds_of(model, clip);
    return clip->stride > 0 ? minf(speed / clip->stride, own * MAX_HASTE) : speed > 0 ? own : 0;
}

void clip_player_advance(clip_player_t *player, const level_model_t *model, const sc_anim *anim,
                         float speed) {
    if (!model->asset) {
        return;
    }
    if (fading_weight(player) == 0) {
        player->layers[0].weight = 1;
    }
    if (anim->state != player->layers[0].motion) {
        begin_layer(player, model, anim->state);
    }
    share_weights(player, anim->weight);
    float rates = 0;
    float weights = 0;
    for (clip_layer_t *layer = player->layers; layer < player->layers + CLIP_LAYERS; layer++) {
        const model_clip_t *clip = &model->clips[layer->motion];
        layer->seconds = later_seconds(model, layer, layer == player->layers ? anim : NULL);
        if (clip->cycles > 0) {
            rates += layer->weight * cycle_rate(model, clip, speed);
            weights += layer->weight;
        }
    }
    player->rate = weights > 0 ? rates / weights : 0;
    player->phase = fmodf(player->phase + player->rate * SC_DT, PHASE_CYCLES);
}

motion_cycle_t clip_player_cycle(const clip_player_t *player, const level_model_t *model,
                                 const sc_anim *anim) {
    const char *name = model_clip_name(model, anim->state);
    if (!name) {
        return (motion_cycle_t){NULL, anim->phase, anim->rate};
    }
    const model_clip_t *clip = &model->clips[anim->state];
    if (clip->cycles > 0) {
        return (motion_cycle_t){name, player->phase - floorf(player->phase), player->rate};
    }
    const float rate = seconds_of(model, clip) > 0 ? 1 / seconds_of(model, clip) : 0;
    return (motion_cycle_t){name, player->layers[0].seconds * rate, rate};
}

void clip_player_pose(const clip_player_t *player, const level_model_t *model, sc_transform feet,
                      skin_pose_t *pose) {
    clip_sample_t samples[CLIP_LAYERS] = {{model->clips[SC_MOTION_IDLE].index, 0, 1}};
    size_t count = 0;
    float fallen = 0;
    float squash = 0;
    for (const clip_layer_t *layer = player->layers; layer < player->layers + CLIP_LAYERS;
         layer++) {
        const model_clip_t *clip = &model->clips[layer->motion];
        if (layer->weight == 0) {
            continue;
        }
        samples[count] = (clip_sample_t){clip->index, layer->seconds, layer->weight};
        const float length = seconds_of(model, clip);
        if (clip->cycles > 0) {
            const float turns = (player->phase + clip->start) / (float)clip->cycles;
            samples[count].seconds = (turns - floorf(turns)) * length;
        }
        if (length > 0) {
            const float fraction = samples[count].seconds / length;
            feet = transform_move(feet, vec_scale(clip->drift, -fraction * layer->weight));
        }
        count++;
        /* With no clip to die in, it keels over. */
        fallen +=
            layer->motion == SC_MOTION_DEAD && clip->motion != SC_MOTION_DEAD ? layer->weight : 0;
        squash += clip->squash * layer->weight;
    }
    feet = transform_stretch(feet, vec3(1, 1 - squash, 1));
    feet =
        transform_turn(transform_move(feet, vec3(0, 0.15f * fallen, 0)), vec3(0, 0, 90 * fallen));
    skin_pose(model->asset, samples, count > 0 ? count : 1, transform_within(&feet, &model->fit),
              pose);
}
