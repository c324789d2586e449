/* Zones, deadliness and colours, by the names of a mesh's materials and objects. */
#include <fnmatch.h>
#include <string.h>

#include "base/name_lookup.h"
#include "game/vitals.h"
#include "level/mesh/mesh.h"
#include "level/sections/surface.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    MAX_NAME_BYTES = 1024, /* as in Assimp */
    MAX_NAMES_LISTED = 256 /* of materials, and of objects */
};

typedef struct part_name {
    char text[MAX_NAME_BYTES];
} part_name_t;

/* Takes the next run of bytes up to a length, and moves past it and one more. */
static part_name_t next_name(const char **rest, size_t length) {
    part_name_t next;
    snprintf(next.text, sizeof next.text, "%.*s", (int)length, *rest);
    *rest += length + ((*rest)[length] != '\0');
    return next;
}

/* "floor_cave" and "Spikes.deadly". The first zone named wins: a material's before an object's. */
static surface_override_t override_from_names(const import_part_t *part) {
    surface_override_t override = {.surface = DEFAULT_SURFACE};
    for (const char *rest = part->names; *rest;) {
        const part_name_t word = next_name(&rest, strspn(rest, LETTERS));
        const int32_t zone = sc_find_name(word.text, SC_ZONE_NAMES, SC_ZONES);
        if (zone > SC_ZONE_NONE && !(override.given & SC_ZONE_MASK)) {
            override.surface.surface |= (uint8_t)zone;
            override.given |= SC_ZONE_MASK;
        } else if (sc_same_name(word.text, "deadly")) {
            override.surface.surface |= SC_DEADLY;
            override.given |= SC_DEADLY;
        }
    }
    return override;
}

bool names_match(const char *names, const char *pattern) {
    for (const char *rest = names; *rest;) {
        const part_name_t own = next_name(&rest, strcspn(rest, "\n"));
        if (sc_same_name(pattern, own.text) || fnmatch(pattern, own.text, FNM_CASEFOLD) == 0) {
            return true;
        }
    }
    return false;
}

/* One of each part's names, counted from its material's. False if no part has so many. */
static bool suggest_names(sc_suggestion *suggestion, const asset_t *asset, size_t place) {
    bool found = false;
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const char *rest = asset->names + asset->parts[i].names;
        for (size_t k = 0; k <= place && *rest; k++) {
            const part_name_t name = next_name(&rest, strcspn(rest, "\n"));
            if (k == place) {
                sc_suggest(suggestion, name.text);
                found = true;
            }
        }
    }
    return found;
}

/* A message has room for only so many: the objects, before a rig's joints and meshes' data. */
_Noreturn void fail_part_name(parser_t *parser, source_pos_t at, const asset_t *asset,
                              const char *typed) {
    enum {
        OBJECT_PLACE = 2
    };
    sc_suggestion suggestion = {.typed = typed};
    suggest_names(&suggestion, asset, asset->clip_count > 0 ? OBJECT_PLACE : 0);
    size_t place = 0;
    while (suggest_names(&suggestion, asset, place)) {
        place++;
    }
    sc_unknown_name(&suggestion, "material or object", &parser->error);
    parse_fail(parser, at, "%s", parser->error.message);
}

static void apply_named_override(parser_t *parser, const mesh_import_t *mesh,
                                 const doc_node_t *entry, triangle_soup_t *soup) {
    doc_check_keys(parser, entry, NAMES(SURFACE_KEYS));
    const surface_override_t override = read_surface_override(parser, entry);
    bool found = false;
    for (size_t i = 0; i < mesh->part_count; i++) {
        if (names_match(mesh->parts[i].names, entry->key)) {
            apply_surface_override(override, soup, mesh->parts[i].first, mesh->parts[i].count);
            found = true;
        }
    }
    if (!found) {
        fail_part_name(parser, entry->key_at, &mesh->asset, entry->key);
    }
}

void apply_mesh_surfaces(parser_t *parser, const mesh_import_t *mesh, const doc_node_t *solid,
                         triangle_soup_t *soup) {
    for (size_t i = 0; i < mesh->part_count; i++) {
        const import_part_t *part = &mesh->parts[i];
        apply_surface_override(override_from_names(part), soup, part->first, part->count);
    }
    apply_surface_override(read_surface_override(parser, solid), soup, 0, soup->count);
    for (const doc_node_t *entry = doc_entries(parser, doc_get(solid, "surfaces")); entry;
         entry = entry->next) {
        apply_named_override(parser, mesh, entry, soup);
    }
}

const uint32_t *read_mesh_paints(parser_t *parser, const mesh_import_t *mesh,
                                 const doc_node_t *solid) {
    const doc_node_t *entries = doc_entries(parser, doc_get(solid, "surfaces"));
    const uint32_t all = read_surface_override(parser, solid).surface.colour;
    if (all == SC_STONE && !entries) {
        return NULL;
    }
    const asset_t *asset = mesh->kept_asset;
    uint32_t *paints = PARSER_NEW(parser, parser->kept, uint32_t, asset->part_count);
    for (uint32_t i = 0; i < asset->part_count; i++) {
        paints[i] = all;
        for (const doc_node_t *entry = entries; entry; entry = entry->next) {
            const uint32_t own = read_surface_override(parser, entry).surface.colour;
            if (own != SC_STONE && names_match(asset->names + asset->parts[i].names, entry->key)) {
                paints[i] = own;
            }
        }
    }
    return paints;
}

void list_mesh_names(parser_t *parser, const mesh_import_t *mesh, level_bare_mesh_t *listed) {
    const char **materials = PARSER_NEW(parser, parser->kept, const char *, MAX_NAMES_LISTED);
    const char **objects = PARSER_NEW(parser, parser->kept, const char *, MAX_NAMES_LISTED);
    listed->materials.names = materials;
    listed->objects.names = objects;
    for (const import_part_t *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        for (const char *rest = part->names; *rest;) {
            const bool is_material = part->has_material && rest == part->names;
            level_names_t *list = is_material ? &listed->materials : &listed->objects;
            const part_name_t own = next_name(&rest, strcspn(rest, "\n"));
            if (list->has_more || sc_find_name(own.text, list->names, list->count) >= 0) {
                continue;
            }
            list->has_more = list->count == MAX_NAMES_LISTED;
            if (!list->has_more) {
                (is_material ? materials : objects)[list->count++] =
                    parser_printf(parser, parser->kept, "%s", own.text);
            }
        }
    }
}
