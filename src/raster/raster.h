/* The 3D rasterizer: describe a scene, and draw it into an image. The same scene gives the same
 * pixels on every processor and with any number of threads. */
#ifndef RASTER_RASTER_H
#define RASTER_RASTER_H

#include "raster/camera.h"
#include "raster/shadows.h"

/* A translucent triangle: unlit, two-sided, free of fog and outlines. They are blended over the
 * opaque picture in the order given, and two that share an edge leave no seam. */
typedef struct raster_blended_triangle {
    sc_vec3 corners[3];
    rgba_t colours[3];
    bool additive; /* adds its colour, times alpha, instead of covering */
    bool on_top;   /* nothing hides it */
} raster_blended_triangle_t;

/* Stands in for a character: it casts soft shadows on the mesh, and darkens the ground nearby. */
typedef struct raster_capsule {
    sc_vec3 from, to; /* the centres of its ends */
    float radius;
} raster_capsule_t;

/* Light is linear: a colour of 0x808080 at strength 1 is a quarter of full light. */
typedef struct raster_lighting {
    rgba_t sky, ground; /* ambient light on faces that look up, and down */
    rgba_t rim;         /* light on the edges of triangles that are not the mesh's */
    rgba_t sun;
    float sun_strength;
    float sun_shadow;                       /* how much sunlight a shadow takes away, 0 to 1 */
    float occlusion;                        /* how much light the deepest corner loses, 0 to 1 */
    sc_vec3 toward_sun;                     /* the same as the shadows were made with */
    const raster_shadows_t *shadows;        /* brings its torches; NULL for neither */
    const raster_shadows_t *moving_shadows; /* the moving mesh's, of the same torches; or NULL */
    sc_vec3 focus;        /* in a large level, the sun's shadows are sharpest round this */
    const float *flicker; /* a factor on each torch's strength; may be NULL */
    const raster_point_light_t *point_lights; /* more lights, which cast no shadows */
    uint32_t point_light_count;
    const raster_capsule_t *capsules;
    uint32_t capsule_count;
} raster_lighting_t;

/* Fog thickens from none at `clear` to all at `full`. There is none if they are equal. */
typedef struct raster_fog {
    rgba_t colour;
    float clear, full;
} raster_fog_t;

/* Ways to see past the mesh. They leave other triangles, and all shadows, as they are. */
typedef struct raster_cutaway {
    /* A soft round window on `centre`, in which faces that stand before it fade. */
    sc_vec3 centre;
    float radius;   /* in metres at the centre; 0 for no window */
    float strength; /* 1 makes them vanish; 0.8 leaves a ghost */
    float floor;    /* faces wholly below this height stay */
    float headroom; /* faces wholly this far above the centre fade too; 0 for none */
    bool crisp;     /* its rim is sharp instead */

    /* All that is above `ceiling` is sliced off, in the whole picture. */
    bool sliced;
    float ceiling;

    /* Faces of a near-culled material are left out when they come this near to the camera. */
    float near_cull_radius;
} raster_cutaway_t;

/* Zero switches any part off, but for the camera and the mesh. Nothing is kept after drawing. */
typedef struct raster_scene {
    camera_t camera;
    const raster_mesh_t *mesh;
    const raster_mesh_t *moving_mesh;   /* a small one for this frame, of the same materials */
    const raster_triangle_t *triangles; /* they take baked shadows, but cast and take no others */
    uint32_t triangle_count;
    const raster_blended_triangle_t *translucent;
    uint32_t translucent_count;

    raster_lighting_t lighting;
    raster_fog_t distance_fog; /* by distance along the camera's axis */
    raster_fog_t height_fog;   /* by height: `full` is below `clear` for a dark pit */
    rgba_t backdrop_top, backdrop_bottom;
    rgba_t outline;      /* outlines at silhouettes and creases, by its alpha */
    float outline_width; /* in pixels, up to 4; 0 counts as 1 */
    raster_cutaway_t cutaway;
    float seconds; /* moves the patterns that drift */
    bool flat;     /* no patterns, and light in a few steps: long runs of one colour */
} raster_scene_t;

/* Working memory and threads, reused from frame to frame. It draws one frame at a time. */
typedef struct rasterizer rasterizer_t;

/* `threads` counts the caller's: with 1 it starts none. */
sc_result raster_create(int32_t threads, rasterizer_t **raster, sc_error *error);
void raster_destroy(rasterizer_t *raster);

/* Sets every pixel of `target`, opaque. Triangles that are not finite are left out. */
sc_result raster_draw(rasterizer_t *raster, const raster_scene_t *scene, const image_t *target,
                      sc_error *error);

/* The names of the instruction sets that can run here, fastest first, and then NULL. */
const char *raster_instruction_set(uint32_t index);

/* A rasterizer starts with the fastest. This picks another, for tests and benchmarks. */
sc_result raster_use(rasterizer_t *raster, const char *instruction_set, sc_error *error);

/* Its work so far on meshes, for pictures and shadow maps alike, in groups of 64 triangles. */
uint64_t raster_clusters_visited(const rasterizer_t *raster);

#endif
