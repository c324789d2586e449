#include "level/mesh/clips.h"

#include <ctype.h>
#include <string.h>

#include "base/name_lookup.h"

/* ---- Names ----------------------------------------------------------------------------------- */

enum {
    MAX_WORDS_BYTES = 256,
    UNUSUAL_COST = MAX_WORDS_BYTES,
    RANK_COST = 16 * UNUSUAL_COST
};

/* The starts of the words that a state's clip goes by, best first, and the state that stands in. */
static const struct usual_names {
    const char *motion, *nearest;
    const char *words[8];
} USUAL_NAMES[] = {
    {"idle", "idle", {"idle", "stand", "breath", "survey", "wait", "rest"}},
    {"walk", "run", {"walk"}},
    {"run", "walk", {"run", "sprint", "jog", "gallop"}},
    {"jump", "run", {"jump idle", "jump loop", "jump", "fall", "air"}},
    {"fly", "jump", {"fly", "glid", "hover", "fall"}},
    {"slash", "smash", {"slash", "slice", "sword", "melee", "attack", "punch"}},
    {"smash", "slash", {"smash", "chop", "melee", "attack", "punch", "bite"}},
    {"dead", "idle", {"death", "die", "dead", "dying", "defeat"}},
    {"crouch", "idle", {"crouch idle", "crouch", "sneak", "duck"}},
    {"sneak", "walk", {"crouch walk", "crouch f", "sneak", "crawl"}},
    {"dash", "run", {"dash", "dodge forward", "roll", "dodge"}},
    {"climb", "jump", {"climb", "ladder"}},
    {"throw", "slash", {"throw", "toss"}},
};

/* Words that mark a variant, which is taken only if there is nothing plainer. */
static const char *const UNUSUAL_WORDS[] = {"back", "strafe", "left",  "crouch", "jump", "sit",
                                            "lie",  "swim",   "start", "land",   "stop", "2h",
                                            "dual", "kick",   "shoot", "pose"};

typedef struct clip_words {
    char text[MAX_WORDS_BYTES];
} clip_words_t;

/* "Armature|RunFast_01" is " run fast 01". */
static clip_words_t words_of(const char *name) {
    const char *bar = strrchr(name, '|');
    name = bar && strncasecmp(bar, "|mixamo", 7) != 0 && strncasecmp(bar, "|base", 5) != 0 ? bar + 1
                                                                                           : name;
    clip_words_t words = {""};
    size_t length = 0;
    for (unsigned char last = ' '; *name && length + 3 < MAX_WORDS_BYTES;
         last = (unsigned char)*name++) {
        const unsigned char letter = (unsigned char)*name;
        if (isalnum(letter) && (!isalnum(last) || (islower(last) && isupper(letter)))) {
            words.text[length++] = ' ';
        }
        if (isalnum(letter)) {
            words.text[length++] = (char)tolower(letter);
        }
    }
    return words;
}

static bool has_word(const char *words, const char *start) {
    for (const char *at = strchr(words, ' '); at; at = strchr(at + 1, ' ')) {
        if (sc_after_prefix(at + 1, start)) {
            return true;
        }
    }
    return false;
}

static const struct usual_names *usual_names_of(sc_motion motion) {
    static const struct usual_names NONE = {"", "idle", {NULL}};
    for (size_t i = 0; i < COUNT_OF(USUAL_NAMES); i++) {
        if (strcmp(USUAL_NAMES[i].motion, SC_MOTION_NAMES[motion]) == 0) {
            return &USUAL_NAMES[i];
        }
    }
    return &NONE;
}

/* The lower, the better that a name suits a state; INT32_MAX if it does not. */
static int32_t cost_of(const char *name, sc_motion motion) {
    const clip_words_t words = words_of(name);
    const char *const *usual = usual_names_of(motion)->words;
    for (int32_t rank = 0; usual[rank]; rank++) {
        if (!has_word(words.text, usual[rank])) {
            continue;
        }
        int32_t cost = rank * RANK_COST + (int32_t)strlen(words.text);
        for (size_t i = 0; i < COUNT_OF(UNUSUAL_WORDS); i++) {
            cost += has_word(words.text, UNUSUAL_WORDS[i]) && !strstr(usual[rank], UNUSUAL_WORDS[i])
                        ? UNUSUAL_COST
                        : 0;
        }
        return cost;
    }
    return INT32_MAX;
}

static const char *name_of(const asset_t *asset, uint32_t clip) {
    return asset->names + asset->clips[clip].name;
}

static int32_t guess_clip(const asset_t *asset, sc_motion motion) {
    int32_t best = ASSET_NONE;
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < asset->clip_count; i++) {
        const int32_t cost = cost_of(name_of(asset, i), motion);
        if (cost < least) {
            best = (int32_t)i;
            least = cost;
        }
    }
    return best;
}

/* Those that suit the state are listed first, since a message has no room for a hundred. */
static int32_t find_clip(parser_t *parser, const asset_t *asset, const doc_node_t *node,
                         sc_motion motion) {
    sc_suggestion suggestion = {.typed = doc_text(parser, node)};
    for (int32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < asset->clip_count; i++) {
            const char *name = name_of(asset, i);
            if (sc_same_name(name, suggestion.typed)) {
                return (int32_t)i;
            }
            if ((cost_of(name, motion) < INT32_MAX) == (pass == 0)) {
                sc_suggest(&suggestion, name);
            }
        }
    }
    if (asset->clip_count == 0) {
        parse_fail(parser, node->at, "this model has no clips; export it with its animations");
    }
    parse_fail(parser, node->at, "this model has no clip \"%.60s\"; it has %s", suggestion.typed,
               suggestion.choices.text);
}

static sc_motion nearest_to(sc_motion motion) {
    return (sc_motion)sc_find_name(usual_names_of(motion)->nearest, SC_MOTION_NAMES, SC_MOTIONS);
}

/* With nothing to go by, any clip that moves is better than the pose that it was modelled in. */
static model_clip_t stand_in_for_idle(const asset_t *asset, const model_clip_t *own) {
    for (sc_motion gait = SC_MOTION_IDLE; gait <= SC_MOTION_RUN; gait++) {
        if (own[gait].index != ASSET_NONE) {
            return own[gait];
        }
    }
    for (uint32_t i = 0; i < asset->clip_count; i++) {
        if (asset->clips[i].seconds > 0) {
            return (model_clip_t){.index = (int32_t)i, .motion = SC_MOTION_IDLE};
        }
    }
    return own[SC_MOTION_IDLE];
}

model_clip_t *choose_clips(parser_t *parser, const asset_t *asset, const doc_node_t *given) {
    model_clip_t own[SC_MOTIONS];
    for (sc_motion motion = 0; motion < (sc_motion)SC_MOTIONS; motion++) {
        own[motion] = (model_clip_t){.index = guess_clip(asset, motion), .motion = motion};
    }
    for (const doc_node_t *entry = doc_entries(parser, given); entry; entry = entry->next) {
        int32_t motion = 0;
        parse_check(parser, entry->key_at,
                    sc_choose_name(entry->key, SC_MOTION_NAMES, SC_MOTIONS, "state", &motion,
                                   &parser->error));
        if (entry->kind != DOC_NOTHING) {
            own[motion].index = find_clip(parser, asset, entry, (sc_motion)motion);
            own[motion].given = name_of(asset, (uint32_t)own[motion].index);
        }
    }
    model_clip_t *clips = PARSER_NEW(parser, parser->kept, model_clip_t, SC_MOTIONS);
    for (sc_motion motion = 0; motion < (sc_motion)SC_MOTIONS; motion++) {
        sc_motion source = motion;
        for (int32_t steps = 0; steps < SC_MOTIONS && own[source].index == ASSET_NONE; steps++) {
            source = nearest_to(source);
        }
        clips[motion] =
            own[source].index != ASSET_NONE ? own[source] : stand_in_for_idle(asset, own);
        clips[motion].given = own[motion].given;
    }
    return clips;
}

/* ---- Strides --------------------------------------------------------------------------------- */

enum {
    GAIT_SAMPLES = 48,
    MAX_CYCLES = 4
};

static const float MIN_STRIDE = 0.1f; /* less than this, and what was measured is no foot */

/* The lowest vertex on the left. Of four feet, it takes the fore one. */
static uint32_t find_foot(const level_model_t *model) {
    const asset_t *asset = model->asset;
    skin_pose_t pose;
    skin_pose(asset, &(clip_sample_t){model->clips[SC_MOTION_IDLE].index, 0, 1}, 1, model->fit,
              &pose);
    uint32_t foot = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const asset_part_t *part = &asset->parts[i];
        for (uint32_t k = 0; k < 3 * part->count && !model->is_hidden[i]; k++) {
            const uint32_t vertex = asset->triangles[part->first + k / 3].vertices[k % 3];
            const sc_vec3 place = skin_place(asset, &pose, vertex);
            const float cost = place.y - 0.05f * place.z + (place.x > 0 ? 0.0f : 1.0f);
            foot = cost < least ? vertex : foot;
            least = minf(least, cost);
        }
    }
    return foot;
}

/* The strongest harmonic of the foot's swing gives the cycles and their start. */
static void find_cycles(const sc_vec3 *path, model_clip_t *clip) {
    float strongest = -1;
    for (uint32_t cycles = 1; cycles <= MAX_CYCLES; cycles++) {
        float along = 0;
        float across = 0;
        for (uint32_t i = 0; i < GAIT_SAMPLES; i++) {
            const float degrees = 360.0f * (float)(cycles * i) / GAIT_SAMPLES;
            along += path[i].z * sc_cos_degrees(degrees);
            across += path[i].z * sc_sin_degrees(degrees);
        }
        if (along * along + across * across > strongest + 1e-6f) {
            strongest = along * along + across * across;
            clip->cycles = cycles;
            clip->start = sc_atan2(across, along) / (2 * SC_PI);
        }
    }
}

/* The ground goes by as fast as the foot moves back. Its slow ends count for less. */
static float find_stride(const sc_vec3 *path, uint32_t cycles) {
    float sum = 0;
    float weights = 0;
    for (uint32_t i = 0; i < GAIT_SAMPLES; i++) {
        const float back = maxf(path[i].z - path[i + 1].z, 0);
        sum += back * back;
        weights += back;
    }
    const float stride = sum / weights * GAIT_SAMPLES / (float)cycles;
    return stride > MIN_STRIDE && isfinite(stride) ? stride : 0;
}

static void measure_gait(const level_model_t *model, uint32_t foot, model_clip_t *clip) {
    const float seconds = model->asset->clips[clip->index].seconds;
    sc_vec3 path[GAIT_SAMPLES + 1];
    skin_pose_t pose;
    for (uint32_t i = 0; i <= GAIT_SAMPLES; i++) {
        const clip_sample_t sample = {clip->index, seconds * (float)i / GAIT_SAMPLES, 1};
        skin_pose(model->asset, &sample, 1, model->fit, &pose);
        path[i] = skin_place(model->asset, &pose, foot);
    }
    const sc_vec3 drift = vec_xz(vec_sub(path[GAIT_SAMPLES], path[0]));
    clip->drift = vec_length(drift) > 2 * MIN_STRIDE ? drift : vec3(0, 0, 0);
    for (uint32_t i = 0; i <= GAIT_SAMPLES; i++) {
        path[i] = vec_mul_add(path[i], clip->drift, -(float)i / GAIT_SAMPLES);
    }
    clip->cycles = 1;
    find_cycles(path, clip);
    clip->stride = find_stride(path, clip->cycles);
}

/* How far a vertex moves from the clip's start to its end. */
static sc_vec3 travel_of(const level_model_t *model, uint32_t vertex, int32_t clip) {
    sc_vec3 ends[2];
    skin_pose_t pose;
    for (size_t i = 0; i < 2; i++) {
        const clip_sample_t sample = {clip, model->asset->clips[clip].seconds * (float)i, 1};
        skin_pose(model->asset, &sample, 1, model->fit, &pose);
        ends[i] = skin_place(model->asset, &pose, vertex);
    }
    return vec_sub(ends[1], ends[0]);
}

void measure_gaits(const level_model_t *model, model_clip_t *clips) {
    if (model->asset->clip_count == 0) {
        return;
    }
    const uint32_t foot = find_foot(model);
    for (model_clip_t *clip = clips; clip < clips + SC_MOTIONS; clip++) {
        const sc_motion motion = clip->motion;
        if (clip->index == ASSET_NONE || model->asset->clips[clip->index].seconds == 0) {
            continue;
        }
        if (motion == SC_MOTION_WALK || motion == SC_MOTION_RUN || motion == SC_MOTION_SNEAK) {
            measure_gait(model, foot, clip);
        } else if (motion == SC_MOTION_DASH || motion == SC_MOTION_CLIMB) {
            clip->drift = travel_of(model, foot, clip->index);
        }
    }
}
