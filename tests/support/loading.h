/* For tests of the level reader: files in a scratch folder, and questions about what was read. */
#ifndef TESTS_SUPPORT_LOADING_H
#define TESTS_SUPPORT_LOADING_H

#include "level/level.h"

/* A group's setup and teardown: its tests run in an empty folder. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

void write_text(const char *path, const char *text);

/* Fails the test unless it loads. `options` may be NULL. */
level_t *level_of_file(const char *path, const level_options_t *options);

/* Fails the test unless the text is refused, as "bad.yaml". Valid until the next call. */
const char *refusal_of(const char *text);

/* The highest surface over a point, in the file's own coordinates; NAN over nothing. */
double top_at(const level_t *level, double x, double z);
uint32_t triangle_at(const level_t *level, double x, double z);
uint8_t surface_at(const level_t *level, double x, double z);

/* Of all triangles. The volume is right only if they close, and are wound outward. */
double area_of(const level_t *level);
double volume_of(const level_t *level);

/* Counted three to a triangle, once it is fitted, at rest. */
sc_vec3 model_corner(const level_model_t *model, uint32_t corner);

void assert_place(const level_t *level, sc_vec3 local, double x, double y, double z);

#endif
