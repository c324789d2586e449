#include "scene/models/materials.h"

/* clang-format off */
static const material_t MATERIALS[MATERIAL_NAMES] = {
    [MATTE] = {.emission = 0},
    [HIDE] = {.emission = 0.24f},
    [METAL] = {.emission = 0.1f, .gloss = 0.7f},
    [GLOWING] = {.unlit = true, .shadowless = true},
    [GEM] = {.emission = 0.5f, .shadowless = true},
    [FITTING] = {.shadowless = true},
    [FOLIAGE] = {.emission = 0.06f, .no_outline = true, .shadowless = true},
    [IVY] = {.shadowless = true, .near_cull = true},
    [TEXTURED] = {.min_shade = 24, .outline_fade = 0.7f},
    [PAINTED] = {.min_shade = 64},
    [UNLIT] = {.unlit = true, .shadowless = true},
    [COSTUME] = {.emission = 0.16f, .min_shade = 32, .outline_fade = 0.55f},
    [MORTAR] = {.no_outline = true, .shadowless = true},
    /*            kind             width  height joint   varies grain  bevel  accent                joint, its glow, drift */
    [MASONRY] = {
        .top  = {PATTERN_FLAGS,   FLAG_SIZE, FLAG_SIZE, 0.035f, 0.13f, 0.07f, 0.16f, {150, 128, 104, 90},  {34, 30, 48, 190}, 0, 0},
        .side = {PATTERN_BLOCKS,  0.72f, 0.36f, 0.035f, 0.17f, 0.08f, 0.22f, {140, 112, 100, 100}, {28, 24, 42, 200}, 0, 0}},
    [COBBLES] = {
        .top  = {PATTERN_CELLS,   0.25f, 0.25f, 0.03f,  0.12f, 0,     0.14f, {150, 146, 140, 160}, {52, 46, 52, 170}, 0, 0}},
    [PANELS] = {
        .top  = {PATTERN_FLAGS,   2.0f,  2.0f,  0.025f, 0.03f, 0,     0.06f, {0},                  {112, 120, 144, 80}, 0, 0},
        .side = {PATTERN_BLOCKS,  2.0f,  1.0f,  0.025f, 0.03f, 0,     0.06f, {0},                  {112, 120, 144, 80}, 0, 0}},
    [BARK] = {
        .side = {PATTERN_CELLS,   0.14f, 0.7f,  0.025f, 0.16f, 0,     0.16f, {84, 96, 56, 110},    {44, 28, 24, 190}, 0, 0}},
    [HEDGE] = {
        .top  = {PATTERN_LEAVES,  0.24f, 0.26f, 0.03f,  0.22f, 0,     0.14f, {150, 196, 80, 150},  {30, 72, 48, 220}, 0, 0},
        .side = {PATTERN_LEAVES,  0.24f, 0.26f, 0.03f,  0.22f, 0,     0.14f, {120, 176, 76, 130},  {26, 62, 46, 230}, 0, 0},
        .emission = 0.05f},
    [DRESSED_STONE] = {
        .top  = {PATTERN_FLAGS,   1.5f,  1.5f,  0,      0,     0.08f, 0,     {0},                  {0}, 0, 0},
        .side = {PATTERN_FLAGS,   1.5f,  1.5f,  0,      0,     0.08f, 0,     {0},                  {0}, 0, 0}},
    [PLANKS] = {
        .top  = {PATTERN_BLOCKS,  1.9f,  0.24f, 0.02f,  0.13f, 0.08f, 0.12f, {120, 70, 40, 90},    {48, 26, 18, 200}, 0, 0},
        .side = {PATTERN_BLOCKS,  2.3f,  0.2f,  0.02f,  0.13f, 0.08f, 0.14f, {120, 70, 40, 90},    {48, 26, 18, 200}, 0, 0}},
    [TURF] = {
        .top  = {PATTERN_TUFTS,   0.5f,  0.2f,  0.035f, 0.10f, 0.04f, 0,     {176, 200, 80, 110},  {52, 112, 56, 170}, 0, 0},
        .side = {PATTERN_CELLS,   0.6f,  0.4f,  0.04f,  0.14f, 0.10f, 0.16f, {120, 112, 108, 130}, {48, 32, 30, 150}, 0, 0}},
    [LEAF_LITTER] = {
        .top  = {PATTERN_LEAVES,  0.3f,  0.24f, 0.03f,  0.10f, 0,     0.10f, {196, 140, 56, 150},  {82, 128, 60, 255}, 0, 0},
        .side = {PATTERN_CELLS,   0.6f,  0.4f,  0.04f,  0.14f, 0.10f, 0.16f, {70, 100, 60, 130},   {36, 28, 26, 150}, 0, 0}},
    [SAND] = {
        .top  = {PATTERN_RIPPLES, 1.6f,  0.36f, 0.07f,  0.05f, 0.05f, 0.10f, {240, 208, 150, 90},  {180, 130, 76, 90}, 0, 0},
        .side = {PATTERN_BLOCKS,  1.3f,  0.3f,  0.025f, 0.10f, 0.08f, 0.14f, {190, 120, 76, 110},  {104, 66, 44, 150}, 0, 0}},
    [ROCK] = {
        .top  = {PATTERN_CELLS,   0.8f,  0.8f,  0.04f,  0.14f, 0.10f, 0.18f, {76, 110, 130, 100},  {22, 18, 38, 190}, 0, 0},
        .side = {PATTERN_CELLS,   0.7f,  0.9f,  0.05f,  0.18f, 0.10f, 0.24f, {76, 96, 130, 100},   {18, 14, 32, 200}, 0, 0}},
    [LAVA] = {
        .top  = {PATTERN_CELLS,   0.8f,  0.6f,  0.075f, 0.25f, 0.35f, 0.40f, {228, 64, 16, 170},   {255, 116, 24, 255}, 0.8f, 0.08f},
        .side = {PATTERN_CELLS,   0.5f,  0.5f,  0.045f, 0.25f, 0.20f, 0.30f, {150, 40, 16, 110},   {255, 96, 24, 255}, 0.6f, 0.08f},
        .emission = 0.55f},
    [CLOUD] = {.unlit = true, .no_outline = true, .shadowless = true},
    [DISTANT_ROCK] = {.no_outline = true, .shadowless = true},
};
/* clang-format on */

void materials_list(material_t list[MATERIAL_COUNT]) {
    for (int32_t i = 0; i < MATERIAL_NAMES; i++) {
        list[i] = MATERIALS[i];
        list[i + TWO_SIDED] = MATERIALS[i];
        list[i + TWO_SIDED].two_sided = true;
    }
}

uint8_t material_without_pattern(uint8_t material) {
    const int32_t name = material % MATERIAL_NAMES;
    const bool has_pattern =
        MATERIALS[name].top.kind != PATTERN_NONE || MATERIALS[name].side.kind != PATTERN_NONE;
    return has_pattern && name != LAVA ? (uint8_t)(material - name + PAINTED) : material;
}
