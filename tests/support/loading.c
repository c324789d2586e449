#include "support/loading.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/dvec3.h"
#include "collision/cast.h"
#include "platform/file.h"
#include "support/testing.h"

static char folder[] = "/tmp/sconce-test-XXXXXX";

int enter_scratch_folder(void **state) {
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    return nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

void write_text(const char *path, const char *text) {
    assert_int_equal(file_write(path, FILE_MAKE_FOLDERS, text, strlen(text), NULL), SC_OK);
}

level_t *level_of_file(const char *path, const level_options_t *options) {
    level_t *level = NULL;
    sc_error error;
    if (level_load(path, options, &level, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    return level;
}

const char *refusal_of(const char *text) {
    static sc_error error;
    level_t *level = NULL;
    if (level_load_text("bad.yaml", text, strlen(text), NULL, &level, &error) == SC_OK) {
        fail_msg("this loads:\n%s", text);
    }
    assert_null(level);
    return error.message;
}

static sc_hit look_down(const level_t *level, double x, double z) {
    const sc_aabb bounds = sc_world_bounds(level->desc.world);
    const sc_vec3 at = sc_world_local(level->desc.world, (sc_point){x, 0, z});
    sc_hit hit;
    sc_cast_ray(&(sc_query_world){.world = level->desc.world}, vec3(at.x, bounds.high.y + 1, at.z),
                vec3(at.x, bounds.low.y - 1, at.z), &hit);
    return hit;
}

double top_at(const level_t *level, double x, double z) {
    const sc_hit hit = look_down(level, x, z);
    return hit.solid == SC_NO_SOLID ? NAN : sc_world_point(level->desc.world, hit.point).y;
}

uint32_t triangle_at(const level_t *level, double x, double z) {
    const sc_hit hit = look_down(level, x, z);
    assert_int_not_equal(hit.solid, SC_NO_SOLID);
    return hit.triangle;
}

uint8_t surface_at(const level_t *level, double x, double z) {
    return sc_world_surface(level->desc.world, triangle_at(level, x, z));
}

double area_of(const level_t *level) {
    const sc_triangle *t = sc_world_triangles(level->desc.world);
    double area = 0;
    for (uint32_t i = 0; i < sc_world_triangle_count(level->desc.world); i++) {
        area += vec_length(vec_cross(vec_sub(t[i].b, t[i].a), vec_sub(t[i].c, t[i].a))) / 2;
    }
    return area;
}

double volume_of(const level_t *level) {
    const sc_triangle *t = sc_world_triangles(level->desc.world);
    double volume = 0;
    for (uint32_t i = 0; i < sc_world_triangle_count(level->desc.world); i++) {
        volume += dvec3_dot(dvec3_of(t[i].a), dvec3_cross(dvec3_of(t[i].b), dvec3_of(t[i].c))) / 6;
    }
    return volume;
}

void assert_place(const level_t *level, sc_vec3 local, double x, double y, double z) {
    const sc_point place = sc_world_point(level->desc.world, local);
    assert_near(place.x, x, 1e-4);
    assert_near(place.y, y, 1e-4);
    assert_near(place.z, z, 1e-4);
}

sc_vec3 model_corner(const level_model_t *model, uint32_t corner) {
    static skin_pose_t pose;
    skin_pose(model->asset, &(clip_sample_t){ASSET_NONE, 0, 1}, 1, model->fit, &pose);
    return skin_place(model->asset, &pose,
                      model->asset->triangles[corner / 3].vertices[corner % 3]);
}
