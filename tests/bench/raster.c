/* The rasterizer beside Mesa's llvmpipe: raster FOLDER [--quick].
 *
 * Both draw the quarter view of a hall at 1280 x 720 with 4 samples a pixel, on one thread, into
 * memory. The hall has 5,000 triangles, then 200,000, and then 5,000 that all carry a mip-mapped
 * texture of 512 x 512, filtered trilinearly. The lighting is the same, pixel by pixel: sky and
 * ground, a sun and four lamps, with no patterns, shadows or outline. llvmpipe's vectors are 256
 * bits wide, so the ratio is taken with Sconce held to AVX2 where there is a choice.
 *
 * The two take turns, and the figures are medians of CPU time. The ratio is the lowest of the
 * three. Their pictures go side by side into FOLDER, Sconce's on the left. It is an error if they
 * differ by more than rounding, and also if a peer with no multisampling would pass that check. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "bench/llvmpipe.h"
#include "bench/require.h"
#include "bench/timing.h"
#include "support/sample_scene.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    MAX_ROUNDS = 31,
    TEXTURE_SIDE = 512,
    STRAY_DIFFERENCE = 8 /* of 255, in any of a pixel's colours */
};

static const double MAX_MEAN_DIFFERENCE = 0.5; /* of 255 */
static const double MAX_STRAY_SHARE = 0.001;   /* of the pixels */
static const float TEXTURE_METRES = 4;

typedef struct raster_contest {
    rasterizer_t *raster;
    image_t ours, theirs;
    const char *folder;
    const char *held_to;
    size_t rounds;
} raster_contest_t;

static void check(sc_result result) {
    require(result == SC_OK, "out of memory");
}

/* Bricks, with noise in every texel. */
static raster_texture_t make_texture(void) {
    static rgba_t pixels[TEXTURE_SIDE * TEXTURE_SIDE];
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++) {
        const uint32_t y = i / TEXTURE_SIDE;
        const uint32_t x = i + y / 32 % 2 * 32;
        const uint32_t noise = (i * i * 0x9e3779b1U) >> 27;
        pixels[i] = rgb((y % 32 < 3 || x % 64 < 3 ? 0x908880 : 0xe0d8c8) + noise * 0x010101);
    }
    raster_texture_t texture;
    check(raster_texture_init(&texture, pixels, TEXTURE_SIDE, TEXTURE_SIDE, NULL));
    return texture;
}

/* The texture is laid along whichever axis the face looks down. */
static raster_triangle_t textured(const raster_face_t *face, const raster_texturing_t *texturing) {
    const sc_vec3 *at = face->corners;
    const sc_vec3 normal = vec_normalize(vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0])));
    const bool is_top = fabsf(normal.y) > 0.6f;
    const bool faces_x = !is_top && fabsf(normal.x) > fabsf(normal.z);
    raster_triangle_t triangle = {.face = *face, .texturing = texturing};
    for (size_t i = 0; i < 3; i++) {
        triangle.uvs[i] = (raster_uv_t){(faces_x ? at[i].z : at[i].x) / TEXTURE_METRES,
                                        (is_top ? at[i].z : at[i].y) / TEXTURE_METRES};
        triangle.colours[i] = face->colour;
    }
    return triangle;
}

static raster_scene_t plain_frame(const sample_scene_t *sample, const raster_mesh_t *mesh) {
    const raster_scene_t full = sample_scene_describe(sample, SAMPLE_QUARTER);
    return (raster_scene_t){.camera = full.camera,
                            .mesh = mesh,
                            .lighting = {.sky = full.lighting.sky,
                                         .ground = full.lighting.ground,
                                         .sun = full.lighting.sun,
                                         .sun_strength = full.lighting.sun_strength,
                                         .toward_sun = full.lighting.toward_sun,
                                         .point_lights = SAMPLE_LAMPS,
                                         .point_light_count = SAMPLE_TORCHES},
                            .height_fog = full.height_fog};
}

static double time_ours(const raster_contest_t *match, const raster_scene_t *frame,
                        const char *set) {
    check(raster_use(match->raster, set, NULL));
    const double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    check(raster_draw(match->raster, frame, &match->ours, NULL));
    return clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
}

static double time_theirs(const raster_contest_t *match, const raster_scene_t *frame,
                          llvmpipe_t *peer) {
    const double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    llvmpipe_draw(peer, frame, &match->theirs);
    return clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
}

static double race(const raster_contest_t *match, const raster_scene_t *frame, llvmpipe_t *peer) {
    double times[4][MAX_ROUNDS]; /* llvmpipe's, and then each instruction set's */
    time_theirs(match, frame, peer);
    time_ours(match, frame, match->held_to);
    for (size_t round = 0; round < match->rounds; round++) {
        times[0][round] = time_theirs(match, frame, peer);
        for (uint32_t i = 0; raster_instruction_set(i) != NULL; i++) {
            times[i + 1][round] = time_ours(match, frame, raster_instruction_set(i));
        }
    }
    const double theirs = median(times[0], match->rounds);
    double ratio = 0;
    printf("%s %.1f ms", llvmpipe_version(peer), theirs * 1e3);
    for (uint32_t i = 0; raster_instruction_set(i) != NULL; i++) {
        const double ours = median(times[i + 1], match->rounds);
        printf(", %s %.1f", raster_instruction_set(i), ours * 1e3);
        ratio = strcmp(raster_instruction_set(i), match->held_to) == 0 ? theirs / ours : ratio;
    }
    return ratio;
}

static bool pictures_agree(const raster_contest_t *match, const char *peer) {
    double sum = 0;
    double strays = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        const rgba_t a = match->ours.pixels[i];
        const rgba_t b = match->theirs.pixels[i];
        sum += abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
        strays += maxi(abs(a.r - b.r), maxi(abs(a.g - b.g), abs(a.b - b.b))) > STRAY_DIFFERENCE;
    }
    const double mean = sum / (3.0 * WIDTH * HEIGHT);
    printf("raster:   %s differs by %.2f of 255 on average, and by over %d in %.0f pixels\n", peer,
           mean, STRAY_DIFFERENCE, strays);
    return mean <= MAX_MEAN_DIFFERENCE && strays <= MAX_STRAY_SHARE * WIDTH * HEIGHT;
}

static double race_on(const raster_contest_t *match, const sample_scene_t *sample,
                      const raster_geometry_t *geometry, const char *name) {
    raster_mesh_t *mesh = NULL;
    check(raster_mesh_build(geometry, &(material_t){0}, 1, &mesh, NULL));
    const raster_scene_t frame = plain_frame(sample, mesh);
    llvmpipe_t *peer = llvmpipe_create(WIDTH, HEIGHT, PEER_SAMPLES, geometry);
    printf("raster: %u %s triangles: ", sample->face_count, name);
    const double ratio = race(match, &frame, peer);
    printf(": %.2f times\n", ratio);
    llvmpipe_destroy(peer);

    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/raster-%u-%s.png", match->folder, sample->face_count, name);
    write_side_by_side(path, &match->ours, &match->theirs);
    require(pictures_agree(match, "the peer"), "the two did not draw the same picture");

    peer = llvmpipe_create(WIDTH, HEIGHT, 0, geometry);
    llvmpipe_draw(peer, &frame, &match->theirs);
    require(!pictures_agree(match, "one with no multisampling"), "the check is too lax");
    llvmpipe_destroy(peer);
    raster_mesh_destroy(mesh);
    return ratio;
}

/* `texturing` may be NULL. */
static double measure(const raster_contest_t *match, uint32_t face_count,
                      const raster_texturing_t *texturing) {
    sample_scene_t sample = sample_scene_create(face_count);
    raster_triangle_t *triangles = calloc(face_count, sizeof *triangles);
    require(triangles != NULL, "out of memory");
    for (uint32_t i = 0; i < face_count; i++) {
        sample.faces[i].material = 0;
        triangles[i] = textured(&sample.faces[i], texturing);
    }
    const raster_geometry_t geometry = {sample.faces, texturing ? 0 : face_count, triangles,
                                        texturing ? face_count : 0};
    const double ratio = race_on(match, &sample, &geometry, texturing ? "textured" : "plain");
    free(triangles);
    sample_scene_destroy(&sample);
    return ratio;
}

int main(int argc, char **argv) {
    require(argc >= 2, "usage: raster FOLDER [--quick]");
    raster_contest_t match = {.folder = argv[1], .rounds = argc > 2 ? 7 : MAX_ROUNDS};
    llvmpipe_use_callers_threads();
    check(raster_create(1, &match.raster, NULL));
    check(image_init(&match.ours, WIDTH, HEIGHT, NULL));
    check(image_init(&match.theirs, WIDTH, HEIGHT, NULL));
    match.held_to =
        raster_use(match.raster, "avx2", NULL) == SC_OK ? "avx2" : raster_instruction_set(0);
    raster_texture_t texture = make_texture();
    const double few = measure(&match, 5000, NULL);
    const double many = measure(&match, 200000, NULL);
    const double mapped = measure(&match, 5000, &(raster_texturing_t){.colour_map = &texture});
    printf("ratio raster %.2f\n", fmin(fmin(few, many), mapped));
    raster_texture_release(&texture);
    image_release(&match.ours);
    image_release(&match.theirs);
    raster_destroy(match.raster);
    return EXIT_SUCCESS;
}
