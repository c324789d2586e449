#include "scene/models/placeholders.h"

enum {
    STEEL = 0x9fb5de,
    DARK_STEEL = 0x77819c,
    IRON = 0x3b3644,
    SLIT = 0x191528,
    GOLD = 0xf5bf42,
    SCARLET = 0xe23c3c,
    CRIMSON = 0xa82a3c,
    LEATHER = 0x74452b,
    WOOD = 0x9a6334,
    SKIN = 0x8fd044,
    DARK_SKIN = 0x5c9c36,
    EAR = 0xd98f7a,
    RAGS = 0x8a4f35,
    IVORY = 0xf6eed6,
    EMBER = 0xff8a2a,
    CANDLE = 0xffe9a6,
    PETAL = 0xfffaf0,
    GRASS = 0xa4dc60,
    DARK_GRASS = 0x4f9a48,
    STONE = 0x8e8a98,
    CAVE = 0x6b6490,
    GLIMMER = 0x7fe6f2,
    RUNE = 0xb48cff
};

/* Lengths are in metres. A model faces +z, and its left is +x. */
/* clang-format off */
static const model_part_t KNIGHT[] = {
    /* joint    count shape   at                      half size               degrees */
    {THIGH_L,   PAIR, DRUM,   {0, -.08f, 0},          {.072f, .11f, .072f},   {0, 0, 0},      DARK_STEEL, METAL},
    {SHIN_L,    PAIR, BALL,   {0, 0, .02f},           {.075f, .07f, .075f},   {0, 0, 0},      STEEL, METAL},
    {SHIN_L,    PAIR, DRUM,   {0, -.09f, 0},          {.078f, .075f, .078f},  {0, 0, 0},      LEATHER, HIDE},
    {SHIN_L,    PAIR, DOME,   {0, -.135f, .04f},      {.09f, .055f, .135f},   {0, 0, 0},      LEATHER, HIDE},
    {TORSO,     ONE,  BELL,   {0, .02f, 0},           {.225f, .085f, .19f},   {0, 0, 0},      TEAM_COLOUR, HIDE},
    {TORSO,     ONE,  BALL,   {0, .22f, 0},           {.215f, .2f, .18f},     {0, 0, 0},      TEAM_COLOUR, HIDE},
    {TORSO,     ONE,  DRUM,   {0, .1f, 0},            {.2f, .028f, .17f},     {0, 0, 0},      LEATHER, HIDE},
    {TORSO,     ONE,  BLOCK,  {0, .1f, .168f},        {.04f, .036f, .014f},   {0, 0, 0},      GOLD, METAL},
    {TORSO,     ONE,  LEAF,   {0, .25f, .178f},       {.065f, .085f, .02f},   {-8, 0, 180},   GOLD, METAL},
    {TORSO,     ONE,  DRUM,   {0, .375f, 0},          {.175f, .035f, .16f},   {0, 0, 0},      SCARLET, HIDE},
    /* The booster. */
    {TORSO,     PAIR, DRUM,   {.08f, .22f, -.22f},    {.07f, .1f, .07f},      {0, 0, 0},      GOLD, METAL},
    {TORSO,     PAIR, DOME,   {.08f, .35f, -.22f},    {.066f, .035f, .066f},  {0, 0, 0},      SCARLET, METAL},
    {TORSO,     PAIR, BELL,   {.08f, .09f, -.22f},    {.064f, .036f, .064f},  {0, 0, 0},      IRON, METAL},
    /* The helmet. */
    {HEAD,      ONE,  DRUM,   {0, .14f, 0},           {.245f, .135f, .24f},   {0, 0, 0},      STEEL, METAL},
    {HEAD,      ONE,  DOME,   {0, .37f, 0},           {.245f, .11f, .24f},    {0, 0, 0},      STEEL, METAL},
    {HEAD,      ONE,  DRUM,   {0, .275f, 0},          {.258f, .022f, .253f},  {0, 0, 0},      GOLD, METAL},
    {HEAD,      ONE,  DRUM,   {0, .19f, .072f},       {.205f, .05f, .183f},   {0, 0, 0},      SLIT, HIDE},
    {HEAD,      ONE,  BLOCK,  {0, .1f, .236f},        {.024f, .06f, .012f},   {0, 0, 0},      SLIT, HIDE},
    {HEAD,      PAIR, BALL,   {.08f, .192f, .236f},   {.027f, .033f, .014f},  {0, 20, 0},     0xc9f4ff, GLOWING},
    {HEAD,      PAIR, DOME,   {.255f, .17f, 0},       {.06f, .02f, .06f},     {0, 0, -90},    GOLD, METAL},
    {HEAD,      ONE,  BELL,   {0, .49f, 0},           {.05f, .03f, .05f},     {0, 0, 0},      GOLD, METAL},
    {HEAD,      ONE,  DOME,   {0, .385f, 0},          {.03f, .115f, .256f},   {0, 0, 0},      DARK_STEEL, METAL},
    {HEAD,      ONE,  BELL,   {0, .045f, -.035f},     {.262f, .045f, .24f},   {0, 0, 0},      DARK_STEEL, METAL},
    /* The plume: feathers that rise, sweep back and fall. */
    {CREST,     ONE,  QUILL,  {0, .12f, -.02f},       {.06f, .15f, .055f},    {-14, 0, 0},    SCARLET, HIDE},
    {CREST,     ONE,  QUILL,  {0, .125f, -.13f},      {.07f, .2f, .055f},     {-52, 0, 0},    SCARLET, HIDE},
    {CREST,     ONE,  QUILL,  {0, .07f, -.21f},       {.065f, .21f, .045f},   {-92, 0, 0},    SCARLET, HIDE},
    {CREST,     ONE,  QUILL,  {0, -.04f, -.26f},      {.06f, .21f, .035f},    {-132, 0, 0},   SCARLET, HIDE},
    {CREST,     PAIR, QUILL,  {.055f, .08f, -.14f},   {.05f, .19f, .04f},     {-70, -20, 0},  0xc83038, HIDE},
    {CREST,     PAIR, QUILL,  {.075f, -.005f, -.2f},  {.052f, .2f, .03f},     {-116, -20, 0}, CRIMSON, HIDE},
    {ARM_L,     PAIR, DOME,   {.015f, .02f, 0},       {.105f, .062f, .11f},   {0, 0, -22},    STEEL, METAL},
    {ARM_L,     PAIR, DRUM,   {0, -.08f, 0},          {.055f, .08f, .055f},   {0, 0, 0},      TEAM_COLOUR, HIDE},
    {FOREARM_L, PAIR, BELL,   {0, -.05f, 0},          {.068f, .06f, .068f},   {180, 0, 0},    STEEL, METAL},
    {FOREARM_L, PAIR, BALL,   {0, -.135f, 0},         {.066f, .066f, .066f},  {0, 0, 0},      LEATHER, HIDE},
    /* The shield. */
    {FOREARM_L, ONE,  DRUM,   {.075f, -.08f, .03f},   {.19f, .02f, .19f},     {0, -35, -90},  GOLD, METAL},
    {FOREARM_L, ONE,  DOME,   {.103f, -.08f, .05f},   {.158f, .018f, .158f},  {0, -35, -90},  TEAM_COLOUR, HIDE},
    {FOREARM_L, ONE,  DOME,   {.124f, -.08f, .064f},  {.055f, .022f, .055f},  {0, -35, -90},  GOLD, METAL},
    {FOREARM_L, ONE,  DRUM,   {.062f, -.08f, .021f},  {.165f, .012f, .165f},  {0, -35, -90},  LEATHER, HIDE},
    {FOREARM_L, ONE,  BLOCK,  {.012f, -.07f, .005f},  {.07f, .02f, .074f},    {0, -35, 0},    IRON, HIDE},
    /* The sword. */
    {WEAPON,    ONE,  BALL,   {0, -.09f, 0},          {.034f, .034f, .034f},  {0, 0, 0},      GOLD, METAL},
    {WEAPON,    ONE,  BLOCK,  {0, .075f, 0},          {.11f, .02f, .028f},    {0, 40, 0},     GOLD, METAL},
    {WEAPON,    ONE,  BLADE,  {0, .35f, 0},           {.062f, .26f, .022f},   {0, 40, 0},     0xf2f7ff, METAL},
};

static const model_part_t GOBLIN[] = {
    {THIGH_L,   PAIR, DRUM,   {0, -.07f, 0},          {.066f, .1f, .066f},    {0, 0, 0},      DARK_SKIN, HIDE},
    {SHIN_L,    PAIR, DRUM,   {0, -.06f, 0},          {.056f, .09f, .056f},   {0, 0, 0},      SKIN, HIDE},
    {SHIN_L,    PAIR, DOME,   {.01f, -.125f, .06f},   {.09f, .045f, .15f},    {0, 12, 0},     SKIN, HIDE},
    {TORSO,     ONE,  BELL,   {0, .0f, 0},            {.26f, .09f, .23f},     {0, 0, 0},      RAGS, HIDE},
    {TORSO,     ONE,  BALL,   {0, .22f, .01f},        {.245f, .24f, .22f},    {0, 0, 0},      TEAM_COLOUR, HIDE},
    {TORSO,     ONE,  DRUM,   {0, .08f, .01f},        {.232f, .026f, .215f},  {0, 0, 0},      IRON, HIDE},
    {TORSO,     ONE,  BALL,   {0, .08f, .225f},       {.045f, .042f, .025f},  {0, 0, 0},      IVORY, HIDE},
    {TORSO,     ONE,  DRUM,   {0, .25f, .01f},        {.262f, .028f, .238f},  {0, 0, 38},     LEATHER, HIDE},
    {HEAD,      ONE,  BALL,   {0, .2f, .02f},         {.285f, .235f, .25f},   {0, 0, 0},      SKIN, HIDE},
    {HEAD,      ONE,  BALL,   {0, .075f, .11f},       {.2f, .09f, .175f},     {0, 0, 0},      SKIN, HIDE},
    {HEAD,      ONE,  BALL,   {0, .108f, .185f},      {.15f, .026f, .1f},     {0, 0, 0},      0x3a1620, HIDE},
    {HEAD,      PAIR, CONE,   {.1f, .135f, .262f},    {.024f, .045f, .024f},  {8, 0, -10},    IVORY, HIDE},
    {HEAD,      ONE,  PEAR,   {0, .19f, .3f},         {.052f, .085f, .05f},   {-78, 0, 0},    DARK_SKIN, HIDE},
    {HEAD,      PAIR, BALL,   {.115f, .262f, .218f},  {.066f, .06f, .04f},    {-15, 24, 0},   0xffe45c, GLOWING},
    {HEAD,      PAIR, BALL,   {.112f, .262f, .253f},  {.024f, .036f, .014f},  {-15, 20, 0},   SLIT, HIDE},
    {HEAD,      PAIR, BALL,   {.115f, .32f, .21f},    {.09f, .026f, .045f},   {0, 22, 20},    0x3f7a2c, HIDE},
    /* The ears. */
    {HEAD,      PAIR, CONE,   {.43f, .3f, -.02f},     {.125f, .2f, .05f},     {-30, 10, -70}, SKIN, HIDE},
    {HEAD,      PAIR, CONE,   {.41f, .305f, .002f},   {.078f, .14f, .036f},   {-30, 10, -70}, EAR, HIDE},
    {CREST,     ONE,  CONE,   {0, -.02f, .04f},       {.04f, .07f, .05f},     {10, 0, 0},     0x8a2f2a, HIDE},
    {CREST,     ONE,  CONE,   {0, -.03f, -.05f},      {.04f, .075f, .05f},    {-25, 0, 0},    0x8a2f2a, HIDE},
    {ARM_L,     ONE,  DOME,   {.01f, .03f, 0},        {.11f, .055f, .115f},   {0, 0, -25},    DARK_STEEL, METAL},
    {ARM_L,     ONE,  CONE,   {.05f, .115f, 0},       {.03f, .05f, .03f},     {0, 0, -25},    IVORY, HIDE},
    {ARM_L,     PAIR, BALL,   {0, -.07f, 0},          {.068f, .125f, .068f},  {0, 0, 0},      SKIN, HIDE},
    {FOREARM_L, PAIR, DRUM,   {0, -.07f, 0},          {.062f, .07f, .062f},   {0, 0, 0},      LEATHER, HIDE},
    {FOREARM_L, PAIR, BALL,   {0, -.17f, 0},          {.078f, .078f, .078f},  {0, 0, 0},      SKIN, HIDE},
    /* The club. */
    {WEAPON,    ONE,  PEAR,   {0, .24f, 0},           {.115f, .36f, .115f},   {0, 0, 0},      WOOD, HIDE},
    {WEAPON,    ONE,  DRUM,   {0, .37f, 0},           {.112f, .022f, .112f},  {0, 0, 0},      IRON, METAL},
    {WEAPON,    ONE,  CONE,   {.135f, .47f, 0},       {.03f, .04f, .03f},     {0, 0, -90},    IVORY, HIDE},
    {WEAPON,    ONE,  CONE,   {-.135f, .47f, 0},      {.03f, .04f, .03f},     {0, 0, 90},     IVORY, HIDE},
    {WEAPON,    ONE,  CONE,   {0, .47f, .135f},       {.03f, .04f, .03f},     {90, 0, 0},     IVORY, HIDE},
    {WEAPON,    ONE,  CONE,   {0, .47f, -.135f},      {.03f, .04f, .03f},     {-90, 0, 0},    IVORY, HIDE},
};

static const model_part_t LANTERN[] = {
    {ROOT,      ONE,  DRUM,   {0, 0, 0},              {.085f, .1f, .085f},    {0, 0, 0},      CANDLE, GLOWING},
    {ROOT,      ONE,  BELL,   {0, -.115f, 0},         {.115f, .025f, .115f},  {0, 0, 0},      GOLD, METAL},
    {ROOT,      ONE,  CONE,   {0, .145f, 0},          {.12f, .055f, .12f},    {0, 0, 0},      GOLD, METAL},
    {ROOT,      ONE,  BALL,   {0, .215f, 0},          {.04f, .04f, .014f},    {0, 0, 0},      IRON, METAL},
    {ROOT,      PAIR, BLOCK,  {.065f, 0, .065f},      {.01f, .1f, .01f},      {0, 0, 0},      IRON, METAL},
    {ROOT,      PAIR, BLOCK,  {.065f, 0, -.065f},     {.01f, .1f, .01f},      {0, 0, 0},      IRON, METAL},
};

static const model_part_t SCONCE[] = {
    {ROOT,      ONE,  BLOCK,  {0, -.33f, -.225f},     {.07f, .15f, .02f},     {0, 0, 0},      IRON, FITTING},
    {ROOT,      ONE,  BLOCK,  {0, -.3f, -.13f},       {.022f, .022f, .1f},    {0, 0, 0},      IRON, FITTING},
    {ROOT,      ONE,  CRYSTAL,{0, -.33f, -.04f},      {.042f, .22f, .042f},   {192, 0, 0},    WOOD, FITTING},
    {ROOT,      ONE,  BOWL,   {0, -.11f, 0},          {.11f, .065f, .11f},    {0, 0, 0},      IRON, FITTING},
    {ROOT,      ONE,  BOULDER,{0, -.055f, 0},         {.08f, .03f, .08f},     {0, 0, 0},      EMBER, GLOWING},
};

static const model_part_t BRAZIER[] = {
    {ROOT,      ONE,  BOWL,   {0, -.16f, 0},          {.24f, .1f, .24f},      {0, 0, 0},      IRON, FITTING},
    {ROOT,      ONE,  BOULDER,{0, -.08f, 0},          {.18f, .045f, .18f},    {0, 0, 0},      EMBER, GLOWING},
};

static const model_part_t STAND[] = {
    {ROOT,      ONE,  COLUMN, {0, .5f, 0},            {.04f, .5f, .04f},      {0, 0, 0},      IRON, FITTING},
    {ROOT,      ONE,  BOULDER,{0, .62f, 0},           {.075f, .03f, .075f},   {0, 0, 0},      GOLD, FITTING},
    {ROOT,      ONE,  BOWL,   {0, .045f, 0},          {.2f, .045f, .2f},      {180, 0, 0},    IRON, FITTING},
};

static const model_part_t PAD[] = {
    {ROOT,      ONE,  DAIS,   {0, .02f, 0},           {.66f, .02f, .66f},     {0, 0, 0},      STONE, FITTING},
    {ROOT,      ONE,  DAIS,   {0, .042f, 0},          {.53f, .004f, .53f},    {0, 0, 0},      RUNE, GLOWING},
    {ROOT,      ONE,  DAIS,   {0, .048f, 0},          {.46f, .004f, .46f},    {0, 0, 0},      0x382c66, FITTING},
    {ROOT,      ONE,  BLOCK,  {0, .054f, 0},          {.2f, .003f, .2f},      {0, 0, 0},      RUNE, GLOWING},
    {ROOT,      ONE,  BLOCK,  {0, .056f, 0},          {.2f, .003f, .2f},      {0, 45, 0},     RUNE, GLOWING},
    {ROOT,      ONE,  DAIS,   {0, .062f, 0},          {.14f, .003f, .14f},    {0, 0, 0},      0xf0e6ff, GLOWING},
};

static const model_part_t LEVER[] = {
    {ROOT,      ONE,  SLAB,   {0, .05f, 0},           {.3f, .05f, .2f},       {0, 0, 0},      STONE, MATTE},
    {ROOT,      ONE,  BLOCK,  {0, .13f, 0},           {.2f, .04f, .12f},      {0, 0, 0},      IRON, METAL},
    {ROOT,      ONE,  DRUM,   {0, .19f, 0},           {.15f, .085f, .15f},    {90, 0, 0},     DARK_STEEL, METAL},
    {ROOT,      ONE,  DRUM,   {0, .2f, 0},            {.05f, .11f, .05f},     {90, 0, 0},     GOLD, METAL},
    {TORSO,     ONE,  DRUM,   {0, .33f, 0},           {.03f, .3f, .03f},      {0, 0, 0},      WOOD, HIDE},
    {TORSO,     ONE,  DRUM,   {0, .53f, 0},           {.045f, .03f, .045f},   {0, 0, 0},      GOLD, METAL},
    {TORSO,     ONE,  BALL,   {0, .64f, 0},           {.095f, .095f, .095f},  {0, 0, 0},      TEAM_COLOUR, HIDE},
};

static const model_part_t KEY[] = {
    {ROOT,      PAIR, BLOCK,  {.087f, .17f, 0},       {.024f, .06f, .024f},   {0, 0, 0},      GOLD, GEM},
    {ROOT,      PAIR, BLOCK,  {.044f, .245f, 0},      {.024f, .06f, .024f},   {0, 0, 60},     GOLD, GEM},
    {ROOT,      PAIR, BLOCK,  {.044f, .095f, 0},      {.024f, .06f, .024f},   {0, 0, -60},    GOLD, GEM},
    {ROOT,      ONE,  DRUM,   {0, -.1f, 0},           {.027f, .18f, .027f},   {0, 0, 0},      GOLD, GEM},
    {ROOT,      ONE,  DRUM,   {0, .03f, 0},           {.046f, .016f, .046f},  {0, 0, 0},      GOLD, GEM},
    {ROOT,      ONE,  BLOCK,  {.065f, -.235f, 0},     {.06f, .024f, .018f},   {0, 0, 0},      GOLD, GEM},
    {ROOT,      ONE,  BLOCK,  {.052f, -.15f, 0},      {.046f, .022f, .018f},  {0, 0, 0},      GOLD, GEM},
};

static const model_part_t CHECKPOINT[] = {
    {ROOT,      ONE,  DAIS,   {0, .035f, 0},          {.3f, .035f, .3f},      {0, 0, 0},      STONE, MATTE},
    {ROOT,      ONE,  BELL,   {0, .13f, 0},           {.1f, .07f, .1f},       {0, 0, 0},      IRON, METAL},
    {ROOT,      ONE,  DRUM,   {0, .88f, 0},           {.026f, .8f, .026f},    {0, 0, 0},      WOOD, HIDE},
    {ROOT,      ONE,  BALL,   {0, 1.72f, 0},          {.06f, .06f, .06f},     {0, 0, 0},      GOLD, METAL},
    {TORSO,     ONE,  BLOCK,  {.21f, 0, 0},           {.19f, .18f, .01f},     {0, 0, 0},      TEAM_COLOUR, HIDE},
    {TORSO,     ONE,  BLOCK,  {.4f, 0, 0},            {.127f, .127f, .009f},  {0, 0, 45},     TEAM_COLOUR, HIDE},
    {TORSO,     ONE,  BLOCK,  {.24f, 0, 0},           {.062f, .062f, .014f},  {0, 0, 45},     IVORY, HIDE},
};

static const model_part_t SPRING[] = {
    {ROOT,      ONE,  DAIS,   {0, .025f, 0},          {.56f, .025f, .56f},    {0, 0, 0},      IRON, METAL},
    {ROOT,      ONE,  DRUM,   {0, .075f, 0},          {.32f, .016f, .32f},    {3, 0, 0},      STEEL, METAL},
    {ROOT,      ONE,  DRUM,   {0, .12f, 0},           {.32f, .016f, .32f},    {-3, 0, 0},     STEEL, METAL},
    {ROOT,      ONE,  DRUM,   {0, .17f, 0},           {.46f, .024f, .46f},    {0, 0, 0},      SCARLET, HIDE},
    {ROOT,      ONE,  DAIS,   {0, .196f, 0},          {.32f, .003f, .32f},    {0, 0, 0},      IVORY, FITTING},
    {ROOT,      ONE,  DAIS,   {0, .202f, 0},          {.2f, .003f, .2f},      {0, 0, 0},      GLIMMER, GLOWING},
};

static const model_part_t SPIKES[] = {
    {ROOT,      ONE,  SLAB,   {0, .012f, 0},          {.23f, .012f, .23f},    {0, 0, 0},      CRIMSON, MATTE},
    {ROOT,      PAIR, SPIKE,  {.115f, .15f, .115f},   {.06f, .14f, .06f},     {0, 0, 0},      STEEL, METAL},
    {ROOT,      PAIR, SPIKE,  {.115f, .15f, -.115f},  {.06f, .14f, .06f},     {0, 0, 0},      STEEL, METAL},
};

static const model_part_t PODIUM[] = {
    {ROOT,      ONE,  DAIS,   {0, .02f, 0},           {.66f, .02f, .66f},     {0, 0, 0},      STONE, FITTING},
    {ROOT,      ONE,  DAIS,   {0, .045f, 0},          {.54f, .008f, .54f},    {0, 0, 0},      GOLD, GEM},
    {ROOT,      ONE,  DAIS,   {0, .056f, 0},          {.45f, .004f, .45f},    {0, 0, 0},      CRIMSON, FITTING},
};

static const model_part_t CUP[] = {
    {ROOT,      ONE,  BELL,   {0, -.22f, 0},          {.13f, .03f, .13f},     {0, 0, 0},      GOLD, METAL},
    {ROOT,      ONE,  DRUM,   {0, -.12f, 0},          {.032f, .09f, .032f},   {0, 0, 0},      GOLD, METAL},
    {ROOT,      ONE,  DOME,   {0, .08f, 0},           {.18f, .14f, .18f},     {180, 0, 0},    GOLD, METAL},
    {ROOT,      ONE,  DRUM,   {0, .22f, 0},           {.19f, .016f, .19f},    {0, 0, 0},      GOLD, METAL},
    {ROOT,      ONE,  DISC,   {0, .22f, 0},           {.155f, .02f, .155f},   {0, 0, 0},      CANDLE, GLOWING},
    {ROOT,      PAIR, BLOCK,  {.225f, .17f, 0},       {.06f, .017f, .017f},   {0, 0, 0},      GOLD, METAL},
    {ROOT,      PAIR, BLOCK,  {.2f, .075f, 0},        {.017f, .12f, .017f},   {0, 0, -38},    GOLD, METAL},
    {ROOT,      ONE,  BALL,   {0, .1f, 0},            {.04f, .05f, .18f},     {0, 0, 0},      SCARLET, GEM},
};

static const model_part_t HANGING_BELL[] = {
    {ROOT,      PAIR, BLOCK,  {.3f, .48f, 0},         {.035f, .48f, .035f},   {0, 0, 0},      WOOD, MATTE},
    {ROOT,      PAIR, SLAB,   {.3f, .035f, 0},        {.07f, .035f, .17f},    {0, 0, 0},      LEATHER, MATTE},
    {ROOT,      ONE,  BLOCK,  {0, .96f, 0},           {.38f, .035f, .045f},   {0, 0, 0},      WOOD, MATTE},
    {TORSO,     ONE,  DOME,   {0, -.12f, 0},          {.12f, .09f, .12f},     {0, 0, 0},      GOLD, METAL},
    {TORSO,     ONE,  BELL,   {0, -.28f, 0},          {.18f, .09f, .18f},     {0, 0, 0},      GOLD, METAL},
    {TORSO,     ONE,  BALL,   {0, -.39f, 0},          {.04f, .04f, .04f},     {0, 0, 0},      IRON, METAL},
};

static const model_part_t PLATE[] = {
    {ROOT,      ONE,  SLAB,   {0, .01f, 0},           {1, .01f, 1},           {0, 0, 0},      IRON, FITTING},
    {ROOT,      ONE,  SLAB,   {0, .025f, 0},          {.84f, .015f, .84f},    {0, 0, 0},      STONE, FITTING},
    {ROOT,      ONE,  BLOCK,  {0, .041f, 0},          {.3f, .003f, .3f},      {0, 45, 0},     TEAM_COLOUR, GEM},
};

static const model_part_t BANNER[] = {
    {ROOT,      ONE,  BLOCK,  {0, 0, .05f},           {.34f, .02f, .02f},     {0, 0, 0},      IRON, FITTING},
    {ROOT,      PAIR, BOULDER,{.35f, 0, .05f},        {.04f, .04f, .04f},     {0, 0, 0},      GOLD, FITTING},
    {ROOT,      ONE,  BLOCK,  {0, -.47f, .03f},       {.27f, .47f, .01f},     {0, 0, 0},      CRIMSON, MATTE},
    {ROOT,      ONE,  BLOCK,  {0, -.94f, .03f},       {.191f, .191f, .009f},  {0, 0, 45},     CRIMSON, MATTE},
    {ROOT,      PAIR, BLOCK,  {.215f, -.47f, .04f},   {.014f, .46f, .003f},   {0, 0, 0},      GOLD, FITTING},
    {ROOT,      PAIR, BLOCK,  {.107f, -1.03f, .04f},  {.014f, .16f, .003f},   {0, 0, -45},    GOLD, FITTING},
    {ROOT,      ONE,  LEAF,   {0, -.46f, .04f},       {.11f, .19f, .006f},    {0, 0, 0},      GOLD, FITTING},
    {ROOT,      ONE,  BLOCK,  {0, -.71f, .04f},       {.09f, .018f, .003f},   {0, 0, 0},      GOLD, FITTING},
};

static const model_part_t GRATE[] = {
    {ROOT,      ONE,  SLAB,   {0, 0, 0},              {.48f, .008f, .48f},    {0, 0, 0},      STONE, FITTING},
    {ROOT,      ONE,  DISC,   {0, 0, 0},              {.4f, .01f, .4f},       {0, 0, 0},      0x5e5c6c, FITTING},
    {ROOT,      ONE,  SQUARE, {0, 0, 0},              {.03f, .012f, .3f},     {0, 0, 0},      SLIT, FITTING},
    {ROOT,      PAIR, SQUARE, {.125f, 0, 0},          {.03f, .012f, .27f},    {0, 0, 0},      SLIT, FITTING},
    {ROOT,      PAIR, SQUARE, {.25f, 0, 0},           {.03f, .012f, .17f},    {0, 0, 0},      SLIT, FITTING},
};

static const model_part_t RUG[] = {
    {ROOT,      ONE,  SQUARE, {0, 0, 0},              {1.1f, .004f, .75f},    {0, 0, 0},      0x2c5c7c, FITTING},
    {ROOT,      ONE,  SQUARE, {0, 0, 0},              {1.0f, .005f, .65f},    {0, 0, 0},      0xd8bc84, FITTING},
    {ROOT,      ONE,  SQUARE, {0, 0, 0},              {.95f, .006f, .6f},     {0, 0, 0},      0x35749a, FITTING},
    {ROOT,      ONE,  SQUARE, {0, 0, 0},              {.32f, .007f, .32f},    {0, 45, 0},     0xd8bc84, FITTING},
    {ROOT,      ONE,  SQUARE, {0, 0, 0},              {.23f, .008f, .23f},    {0, 45, 0},     CRIMSON, FITTING},
    {ROOT,      PAIR, SQUARE, {.68f, 0, 0},           {.11f, .007f, .11f},    {0, 45, 0},     0xd8bc84, FITTING},
};

static const model_part_t TUFT[] = {
    {ROOT,      ONE,  SPIKE,  {0, .12f, 0},           {.045f, .13f, .045f},   {6, 0, 0},      GRASS, FOLIAGE},
    {ROOT,      PAIR, SPIKE,  {.08f, .09f, .01f},     {.042f, .11f, .042f},   {0, 0, -28},    GRASS, FOLIAGE},
    {ROOT,      PAIR, SPIKE,  {.04f, .07f, -.08f},    {.042f, .09f, .042f},   {-32, 0, -14},  DARK_GRASS, FOLIAGE},
};

static const model_part_t DAISY[] = {
    {ROOT,      PAIR, SPIKE,  {.05f, .05f, 0},        {.032f, .08f, .032f},   {0, 0, -36},    DARK_GRASS, FOLIAGE},
    {ROOT,      ONE,  LEAF,   {0, .13f, 0},           {.035f, .1f, .008f},    {90, 0, 0},     PETAL, FOLIAGE},
    {ROOT,      ONE,  LEAF,   {0, .13f, 0},           {.035f, .1f, .008f},    {90, 120, 0},   PETAL, FOLIAGE},
    {ROOT,      ONE,  LEAF,   {0, .13f, 0},           {.035f, .1f, .008f},    {90, 240, 0},   PETAL, FOLIAGE},
    {ROOT,      ONE,  DISC,   {0, .13f, 0},           {.028f, .012f, .028f},  {0, 0, 0},      GOLD, FOLIAGE},
};

static const model_part_t POPPY[] = {
    {ROOT,      PAIR, SPIKE,  {.04f, .07f, 0},        {.03f, .1f, .03f},      {0, 0, -26},    DARK_GRASS, FOLIAGE},
    {ROOT,      ONE,  BOULDER,{0, .16f, 0},           {.065f, .022f, .065f},  {10, 0, 0},     0xff7a8c, FOLIAGE},
    {ROOT,      ONE,  DISC,   {0, .17f, 0},           {.022f, .016f, .022f},  {10, 0, 0},     CANDLE, FOLIAGE},
};

static const model_part_t FERN[] = {
    {ROOT,      PAIR, LEAF,   {.19f, .11f, .08f},     {.012f, .25f, .085f},   {0, -25, -62},  0x5cb05c, FOLIAGE},
    {ROOT,      PAIR, LEAF,   {.11f, .12f, -.16f},    {.012f, .23f, .08f},    {0, 55, -58},   0x7cc45a, FOLIAGE},
    {ROOT,      ONE,  LEAF,   {0, .14f, .16f},        {.08f, .23f, .012f},    {52, 0, 0},     0x8cd062, FOLIAGE},
};

static const model_part_t TOADSTOOLS[] = {
    {ROOT,      ONE,  COLUMN, {0, .07f, 0},           {.035f, .07f, .035f},   {0, 0, 0},      IVORY, FITTING},
    {ROOT,      ONE,  BOULDER,{0, .17f, 0},           {.12f, .05f, .12f},     {0, 0, 6},      0xf04c3c, HIDE},
    {ROOT,      PAIR, BOULDER,{.05f, .212f, .02f},    {.028f, .01f, .028f},   {0, 0, -16},    IVORY, FOLIAGE},
    {ROOT,      ONE,  COLUMN, {.15f, .04f, .08f},     {.024f, .04f, .024f},   {0, 0, 0},      IVORY, FITTING},
    {ROOT,      ONE,  BOULDER,{.155f, .1f, .08f},     {.07f, .032f, .07f},    {0, 0, -12},    0xf89a3c, HIDE},
};

static const model_part_t PEBBLES[] = {
    {ROOT,      ONE,  BOULDER,{0, .035f, 0},          {.1f, .045f, .075f},    {0, 0, 8},      STONE, FITTING},
    {ROOT,      ONE,  BOULDER,{.15f, .02f, .07f},     {.05f, .028f, .06f},    {0, 30, 0},     0x77738a, FITTING},
    {ROOT,      ONE,  BOULDER,{-.05f, .015f, .15f},   {.04f, .02f, .035f},    {0, 70, 0},     STONE, FITTING},
};

static const model_part_t CACTUS[] = {
    {ROOT,      ONE,  BOULDER,{0, .17f, 0},           {.085f, .18f, .085f},   {0, 0, 0},      0x55a05a, MATTE},
    {ROOT,      ONE,  BOULDER,{.11f, .2f, 0},         {.045f, .085f, .045f},  {0, 0, -32},    0x66b060, MATTE},
    {ROOT,      ONE,  BOULDER,{-.1f, .14f, 0},        {.04f, .07f, .04f},     {0, 0, 38},     0x66b060, MATTE},
    {ROOT,      ONE,  BOULDER,{0, .355f, 0},          {.035f, .02f, .035f},   {0, 0, 0},      0xff7fa8, FITTING},
};

static const model_part_t BONES[] = {
    {ROOT,      ONE,  BLOCK,  {0, .02f, 0},           {.018f, .016f, .13f},   {0, 0, 0},      IVORY, FITTING},
    {ROOT,      PAIR, BOULDER,{.022f, .024f, .14f},   {.03f, .024f, .03f},    {0, 0, 0},      IVORY, FITTING},
    {ROOT,      PAIR, BOULDER,{.022f, .024f, -.14f},  {.03f, .024f, .03f},    {0, 0, 0},      IVORY, FITTING},
};

static const model_part_t CRYSTALS[] = {
    {ROOT,      ONE,  CRYSTAL,{0, .14f, 0},           {.06f, .17f, .06f},     {8, 0, 4},      GLIMMER, GEM},
    {ROOT,      ONE,  CRYSTAL,{.1f, .08f, .02f},      {.045f, .11f, .045f},   {0, 0, -32},    0x8fb4ff, GEM},
    {ROOT,      ONE,  CRYSTAL,{-.07f, .06f, .06f},    {.04f, .085f, .04f},    {24, 0, 30},    RUNE, GEM},
};

static const model_part_t STALAGMITES[] = {
    {ROOT,      ONE,  CONE,   {0, .16f, 0},           {.1f, .18f, .1f},       {0, 0, 0},      CAVE, MATTE},
    {ROOT,      ONE,  CONE,   {.13f, .08f, .05f},     {.07f, .1f, .07f},      {0, 20, 0},     CAVE, MATTE},
};

static const model_part_t WEED[] = {
    {ROOT,      ONE,  SPIKE,  {0, .07f, 0},           {.03f, .085f, .03f},    {10, 0, 0},     0x84b060, FOLIAGE},
    {ROOT,      PAIR, SPIKE,  {.055f, .05f, .01f},    {.028f, .07f, .028f},   {0, 0, -34},    0x6c9c58, FOLIAGE},
};

#define PARTS(list) .parts = (list), .part_count = COUNT_OF(list)

const model_t PLACEHOLDERS[MODEL_NAMES] = {
    /*                                        hip               shoulder          neck             thigh arm   forearm stoop */
    [MODEL_KNIGHT] = {PARTS(KNIGHT), .body = {{.105f, .36f, 0}, {.245f, .31f, 0}, {0, .39f, 0},    .17f, .14f, .135f,  0}},
    [MODEL_GOBLIN] = {PARTS(GOBLIN), .body = {{.125f, .33f, 0}, {.265f, .34f, 0}, {0, .41f, .04f}, .16f, .17f, .17f,   9}},
    [MODEL_LANTERN] = {PARTS(LANTERN)},
    [MODEL_SCONCE] = {PARTS(SCONCE)},
    [MODEL_BRAZIER] = {PARTS(BRAZIER)},
    [MODEL_STAND] = {PARTS(STAND)},
    [MODEL_PAD] = {PARTS(PAD)},
    [MODEL_LEVER] = {PARTS(LEVER)},
    [MODEL_KEY] = {PARTS(KEY)},
    [MODEL_CHECKPOINT] = {PARTS(CHECKPOINT)},
    [MODEL_SPRING] = {PARTS(SPRING)},
    [MODEL_SPIKES] = {PARTS(SPIKES)},
    [MODEL_PODIUM] = {PARTS(PODIUM)},
    [MODEL_CUP] = {PARTS(CUP)},
    [MODEL_BELL] = {PARTS(HANGING_BELL)},
    [MODEL_PLATE] = {PARTS(PLATE)},
    [MODEL_BANNER] = {PARTS(BANNER)},
    [MODEL_GRATE] = {PARTS(GRATE)},
    [MODEL_RUG] = {PARTS(RUG)},
    [MODEL_TUFT] = {PARTS(TUFT)},
    [MODEL_DAISY] = {PARTS(DAISY)},
    [MODEL_POPPY] = {PARTS(POPPY)},
    [MODEL_FERN] = {PARTS(FERN)},
    [MODEL_TOADSTOOLS] = {PARTS(TOADSTOOLS)},
    [MODEL_PEBBLES] = {PARTS(PEBBLES)},
    [MODEL_CACTUS] = {PARTS(CACTUS)},
    [MODEL_BONES] = {PARTS(BONES)},
    [MODEL_CRYSTALS] = {PARTS(CRYSTALS)},
    [MODEL_STALAGMITES] = {PARTS(STALAGMITES)},
    [MODEL_WEED] = {PARTS(WEED)},
};
/* clang-format on */
