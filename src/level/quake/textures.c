#include "level/quake/textures.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/dvec3.h"
#include "base/hash.h"
#include "base/name_lookup.h"
#include "level/yaml/values.h"
#include "platform/file.h"

/* Quake 2's flags. */
enum {
    Q2_WINDOW = 0x2,
    Q2_LAVA = 0x8,
    Q2_SLIME = 0x10,
    Q2_WATER = 0x20,
    Q2_MIST = 0x40,
    Q2_PLAYER_CLIP = 0x10000,
    Q2_MONSTER_CLIP = 0x20000,
    Q2_ORIGIN = 0x1000000,
    Q2_LADDER = 0x20000000,
    Q2_SURFACE_SKY = 0x4,
    Q2_SURFACE_UNSEEN = 0x380, /* nodraw, hint and skip */
    Q2_SURFACE_HINT = 0x100
};

enum {
    LIQUID_ALPHA = 150,
    CUT_OUT_ALPHA = 128
};

typedef struct map_texture {
    const char *name;
    int32_t image;   /* among the level's, or ASSET_NONE */
    uint32_t colour; /* the image's mean, or else one made from the name */
    int32_t width, height;
} map_texture_t;

/* ---- Names ----------------------------------------------------------------------------------- */

/* The name may stand behind a folder's. */
static bool is_named(const map_face_t *face, const char *const *patterns) {
    while (*patterns && fnmatch(*patterns, file_name(face->texture), FNM_CASEFOLD) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}

static bool is_unseen(const map_face_t *face) {
    return (face->surface & Q2_SURFACE_UNSEEN) ||
           is_named(face, NAMES("*skip", "*clip", "trigger", "hint", "origin", "nodraw", "caulk"));
}

bool face_is_sky(const map_face_t *face) {
    return (face->surface & Q2_SURFACE_SKY) || is_named(face, NAMES("sky*"));
}

bool polygon_is_drawn(const polygon_t *polygon) {
    return polygon->contents != CONTENTS_CLIP && !is_unseen(polygon->face) &&
           !face_is_sky(polygon->face);
}

/* The first row that suits any face decides. */
static const struct contents_rule {
    contents_t contents;
    uint32_t flags;
    const char *patterns[3];
} CONTENTS_RULES[] = {
    {CONTENTS_ORIGIN, Q2_ORIGIN, {"origin"}},
    {CONTENTS_LAVA, Q2_LAVA, {"[*#!]lava*"}},
    {CONTENTS_SLIME, Q2_SLIME, {"[*#!]slime*"}},
    {CONTENTS_WATER, Q2_WATER, {"[*#!]*"}},
    {CONTENTS_MIST, Q2_MIST, {NULL}},
    {CONTENTS_CLIP, Q2_PLAYER_CLIP, {"playerclip"}},
    {CONTENTS_NOTHING, Q2_MONSTER_CLIP, {"hint*", "monsterclip"}},
    {CONTENTS_FENCE, Q2_WINDOW, {"{*"}},
};

contents_t contents_of(const map_brush_t *brush, bool is_structural) {
    const map_face_t *end = brush->faces + brush->face_count;
    for (size_t i = 0; i < COUNT_OF(CONTENTS_RULES); i++) {
        const struct contents_rule *rule = &CONTENTS_RULES[i];
        for (const map_face_t *face = brush->faces; face < end; face++) {
            if ((face->contents & rule->flags) || is_named(face, rule->patterns)) {
                return rule->contents;
            }
        }
    }
    bool is_trigger = true;
    bool is_clip = true;
    for (const map_face_t *face = brush->faces; face < end; face++) {
        if (face->surface & Q2_SURFACE_HINT) {
            return CONTENTS_NOTHING;
        }
        is_trigger &= is_named(face, NAMES("trigger"));
        is_clip &= is_unseen(face) && !(is_structural && is_named(face, NAMES("skip", "caulk")));
    }
    return is_trigger ? CONTENTS_NOTHING : is_clip ? CONTENTS_CLIP : CONTENTS_SOLID;
}

/* ---- Images and colours ---------------------------------------------------------------------- */

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

texture_folder_t texture_folder_open(loader_t *loader, const char *map_path, const char *path) {
    parser_t *parser = loader->parser;
    const int length = (int)(file_name(map_path) - map_path);
    if (path && !is_folder(path)) {
        parse_fail(parser, WHOLE_FILE, "%.200s is not a folder; name one that holds the images",
                   path);
    }
    for (const char *const *near = NAMES("textures", "../textures"); *near && !path; near++) {
        path = parser_printf(parser, &parser->scratch, "%.*s%s", length, map_path, *near);
        path = is_folder(path) ? path : NULL;
    }
    return (texture_folder_t){loader, path, parser_array(parser, &parser->scratch)};
}

static char *in_lower_case(parser_t *parser, const char *name) {
    char *lower = parser_printf(parser, &parser->scratch, "%s", name);
    for (char *letter = lower; *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    return lower;
}

/* A grey, a little tinted. */
static uint32_t colour_of_name(const char *name) {
    const uint64_t hash = sc_mix64(sc_hash(0, name, strlen(name)));
    const uint32_t grey = 112 + (uint32_t)(hash % 64);
    uint32_t colour = 0;
    for (int32_t shift = 16; shift <= 48; shift += 16) {
        colour = colour << 8 | (grey + (uint32_t)((hash >> shift) % 40));
    }
    return colour;
}

static uint32_t mean_colour(const image_file_t *image) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    uint32_t colour = 0;
    for (size_t channel = 0; channel < 3 && count > 0; channel++) {
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++) {
            sum += image->pixels[IMAGE_FILE_CHANNELS * i + channel];
        }
        colour = colour << 8 | (uint32_t)(sum / count);
    }
    return colour;
}

/* A file's name cannot hold a * everywhere, so tools write # for it. NULL if there is no image. */
static const char *find_image(const texture_folder_t *folder, const char *name) {
    parser_t *parser = folder->loader->parser;
    const char *star = strchr(name, '*');
    for (const char *const *type = NAMES(".png", ".jpg", ".jpeg", ".webp", ".tga", ""); *type;
         type++) {
        const char *path =
            parser_printf(parser, &parser->scratch, "%s/%s%s", folder->path, name, *type);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
            return path;
        }
    }
    return star && !strchr(star + 1, '*')
               ? find_image(folder, parser_printf(parser, &parser->scratch, "%.*s#%s",
                                                  (int)(star - name), name, star + 1))
               : NULL;
}

static void load_image(const texture_folder_t *folder, const char *path, map_texture_t *texture) {
    loader_t *loader = folder->loader;
    parser_t *parser = loader->parser;
    const char *map_path = parser->path;
    size_t size = 0;
    parser->path = loader_list_file(loader, path);
    const char *bytes = parser_read_file(parser, path, &size);
    texture->image = art_add_image(&loader->art, WHOLE_FILE, bytes, size);
    parser->path = map_path;
    const image_file_t *image = (const image_file_t *)loader->art.images->items + texture->image;
    texture->colour = mean_colour(image);
    texture->width = image->width;
    texture->height = image->height;
}

static map_texture_t plain_texture(parser_t *parser, const char *name) {
    return (map_texture_t){name, ASSET_NONE, colour_of_name(in_lower_case(parser, name)), 1, 1};
}

static map_texture_t find_texture(const texture_folder_t *folder, const char *name) {
    parser_t *parser = folder->loader->parser;
    const map_texture_t *known = folder->known->items;
    for (uint32_t i = 0; i < folder->known->count; i++) {
        if (sc_same_name(known[i].name, name)) {
            return known[i];
        }
    }
    map_texture_t texture = plain_texture(parser, name);
    /* A recording carries the images away, so a map may not name any outside the folder. */
    if (!folder->path || strstr(name, "..")) {
        return texture;
    }
    const char *path = find_image(folder, name);
    path = path ? path : find_image(folder, in_lower_case(parser, name));
    if (path) {
        load_image(folder, path, &texture);
    }
    PARSER_ADD(parser, folder->known, &texture);
    return texture;
}

/* ---- Meshes ---------------------------------------------------------------------------------- */

typedef struct mesh_builder {
    const texture_folder_t *folder;
    sc_point shift;
    asset_builder_t asset;
    sc_array *triangles, *parts;
    sc_array *fan; /* the triangles of the polygon in hand */
    bool is_plain;
} mesh_builder_t;

/* Zero if they belong in one part. */
static int compare_looks(const polygon_t *a, const polygon_t *b) {
    const int by_name = strcmp(a->face->texture, b->face->texture);
    return a->contents != b->contents ? (int)a->contents - (int)b->contents
           : by_name != 0             ? by_name
                                      : polygon_is_drawn(a) - polygon_is_drawn(b);
}

/* With no ties, so that the result does not depend on the C library. */
static int compare_polygons(const void *first, const void *second) {
    const polygon_t *a = first;
    const polygon_t *b = second;
    const int by_looks = compare_looks(a, b);
    return by_looks != 0 ? by_looks : (a->order > b->order) - (a->order < b->order);
}

static asset_material_t material_for(contents_t contents, map_texture_t *texture) {
    static const uint32_t LIQUID_COLOURS[] = {0x4f7fa8, 0x6f9a3c, 0xe8641e};
    asset_material_t material = {texture->image, ASSET_NONE, .cutoff = CUT_OUT_ALPHA,
                                 .has_look = true};
    if (contents_are_liquid(contents) && texture->image == ASSET_NONE) {
        texture->colour = LIQUID_COLOURS[contents - CONTENTS_WATER];
    }
    material.unlit = contents == CONTENTS_LAVA;
    material.alpha = contents == CONTENTS_WATER || contents == CONTENTS_SLIME ? ASSET_BLENDED
                     : file_name(texture->name)[0] == '{'                     ? ASSET_CUT_OUT
                                                                              : ASSET_OPAQUE;
    return material;
}

/* Counted from a whole tile near the face, so that floats lose little. */
static float tiles_along(map_axis_t axis, int32_t pixels, sc_point near, sc_point place) {
    const double start = floor((dvec3_dot(axis.along, near) + axis.offset) / pixels);
    return (float)((dvec3_dot(axis.along, place) + axis.offset) / pixels - start);
}

static void add_polygon(mesh_builder_t *builder, const polygon_t *polygon,
                        const map_texture_t *texture, bool needs_looks) {
    parser_t *parser = builder->asset.parser;
    const map_face_t *face = polygon->face;
    builder->fan->count = 0;
    polygon_triangulate(parser, polygon,
                        (surface_t){texture->colour, face->contents & Q2_LADDER ? SC_LADDER : 0},
                        builder->fan);
    for (uint32_t i = 0; i < builder->fan->count; i++) {
        dtriangle_t triangle = ((const dtriangle_t *)builder->fan->items)[i];
        textured_triangle_t looks = {.material = builder->asset.materials->count - 1,
                                     .colour = texture->colour};
        for (size_t k = 0; k < 3; k++) {
            const sc_point place = triangle.corners[k];
            looks.uvs[k][0] = tiles_along(face->u, texture->width, polygon->corners[0], place);
            looks.uvs[k][1] = tiles_along(face->v, texture->height, polygon->corners[0], place);
            looks.corners[k] = triangle.corners[k] = dvec3_add(place, builder->shift);
        }
        if (needs_looks) {
            asset_add_triangle(&builder->asset, &looks);
        }
        if (contents_collide(polygon->contents)) {
            PARSER_ADD(parser, builder->triangles, &triangle);
        }
    }
}

static void add_part(mesh_builder_t *builder, const polygon_t *polygons, uint32_t count) {
    asset_builder_t *asset = &builder->asset;
    parser_t *parser = asset->parser;
    const bool is_drawn = polygon_is_drawn(polygons);
    const char *name = polygons->face->texture;
    map_texture_t texture =
        is_drawn ? find_texture(builder->folder, name) : plain_texture(parser, name);
    const asset_material_t material = material_for(polygons->contents, &texture);
    const bool needs_looks =
        is_drawn && (texture.image != ASSET_NONE || !contents_collide(polygons->contents));
    const char *names = parser_printf(parser, &parser->scratch, "%s\n", texture.name);
    const uint32_t first = builder->triangles->count;
    const uint32_t first_vertex = asset->vertices->count;
    PARSER_ADD(parser, asset->parts,
               &(asset_part_t){.first = asset->triangles->count,
                               .solid_first = first,
                               .material = asset->materials->count,
                               .names = asset_add_name(asset, names, strlen(names)),
                               .holder = ASSET_NONE});
    PARSER_ADD(parser, asset->materials, &material);
    for (uint32_t i = 0; i < count; i++) {
        add_polygon(builder, &polygons[i], &texture, needs_looks);
    }
    for (uint32_t i = first_vertex; i < asset->vertices->count; i++) {
        ((asset_vertex_t *)asset->vertices->items)[i].colour[3] =
            material.alpha == ASSET_BLENDED ? LIQUID_ALPHA : UINT8_MAX;
    }
    const import_part_t part = {first, builder->triangles->count - first, true, names};
    PARSER_ADD(parser, builder->parts, &part);
    ((asset_part_t *)asset->parts->items)[asset->parts->count - 1].solid_count =
        is_drawn ? part.count : 0;
    builder->is_plain &= is_drawn && !needs_looks;
}

mesh_import_t *mesh_of_polygons(const texture_folder_t *folder, polygon_t *polygons, uint32_t count,
                                sc_point shift) {
    parser_t *parser = folder->loader->parser;
    mesh_builder_t builder = {folder,
                              shift,
                              asset_builder_create(parser),
                              parser_array(parser, &parser->scratch),
                              parser_array(parser, &parser->scratch),
                              parser_array(parser, &parser->scratch),
                              .is_plain = true};
    for (uint32_t i = 0; i < count; i++) {
        polygons[i].order = i;
    }
    if (count > 0) {
        qsort(polygons, count, sizeof *polygons, compare_polygons);
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_looks(&polygons[first], &polygons[end]) == 0) {
            end++;
        }
        add_part(&builder, polygons + first, end - first);
    }
    mesh_import_t *mesh = PARSER_NEW(parser, &parser->scratch, mesh_import_t, 1);
    *mesh = (mesh_import_t){builder.triangles->items,    builder.triangles->count,
                            builder.parts->items,        builder.parts->count,
                            asset_built(&builder.asset), .is_plain = builder.is_plain};
    return mesh;
}
