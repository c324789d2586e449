/* The mesh stays in a vertex buffer, back faces are culled, and the shader is built for each count
 * of lamps so that its loop is unrolled. A frame is drawn into a 4-sample framebuffer object and
 * resolved into a plain one. */
#include "bench/llvmpipe.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/require.h"
#include "platform/file.h"
#include "raster/pipeline/lights.h"

enum {
    MAX_LAMPS = 64
};

typedef struct gl_vertex {
    sc_vec3 at, normal;
    rgba_t colour;
    raster_uv_t uv;
} gl_vertex_t;

struct llvmpipe {
    OSMesaContext context;
    rgba_t window; /* a context must have one, but nothing is drawn there */
    GLuint sampled, resolved;
    GLuint mesh, stream; /* vertex buffers */
    uint32_t face_count;
    bool is_textured;
    char version[64];
    GLuint lit_programs[MAX_LAMPS + 1], translucent_triangle_program;
};

/* The picture comes out upside down, which is top row first in memory. */
static const char VERTEX_SHADER[] =
    "layout(location = 0) in vec3 at;\n"
    "layout(location = 1) in vec3 facing;\n"
    "layout(location = 2) in vec4 tint;\n"
    "layout(location = 3) in vec2 place;\n"
    "uniform vec3 eye, right, up, forward, projection;\n"
    "out vec3 point, normal; out vec4 colour; out vec2 uv;\n"
    "void main() {\n"
    "    vec3 way = at - eye; float depth = dot(way, forward);\n"
    "    point = at; normal = facing; colour = tint; uv = place;\n"
    "    gl_Position = vec4(vec3(dot(way, right), -dot(way, up), -2) * projection, 0) +\n"
    "                  vec4(0, 0, depth, depth);\n"
    "}\n";

static const char LIT_SHADER[] =
    "uniform vec3 sky, ground, key, toward_key, fog_colour, fog_range;\n"
    "uniform vec4 lamp_at[LAMPS + 1]; uniform vec3 lamp_light[LAMPS + 1];\n"
    "uniform sampler2D map;\n"
    "in vec3 point, normal; in vec4 colour; in vec2 uv; out vec4 seen;\n"
    "void main() {\n"
    "    vec3 albedo = colour.rgb;\n"
    "#if TEXTURED\n"
    "    albedo *= texture(map, uv).rgb;\n"
    "#endif\n"
    "    vec3 light = mix(ground, sky, normal.y * 0.5 + 0.5);\n"
    "    light += key * max(dot(normal, toward_key), 0.0);\n"
    "    for (int i = 0; i < LAMPS; i++) {\n"
    "        vec3 way = lamp_at[i].xyz - point; float span = length(way);\n"
    "        float square_on = max(dot(normal, way) / span, 0.0);\n"
    "        float left = max(1.0 - span * lamp_at[i].w, 0.0);\n"
    "        light += lamp_light[i] * (left * left * square_on * (2.0 - square_on));\n"
    "    }\n"
    "    vec3 bright = min(albedo * sqrt(light), 1.25), excess = max(bright - 0.75, 0.0);\n"
    "    float fog = smoothstep(0.0, 1.0, (point.y - fog_range.x) * fog_range.y);\n"
    "    seen = vec4(mix(bright - excess * excess, fog_colour, fog), 1);\n"
    "}\n";

static const char TRANSLUCENT_TRIANGLE_SHADER[] =
    "in vec4 colour; out vec4 seen; void main() { seen = colour; }\n";

static GLuint build_program(const char *fragment_shader, uint32_t lamp_count, bool is_textured) {
    char heading[96];
    snprintf(heading, sizeof heading, "#version 330 core\n#define LAMPS %u\n#define TEXTURED %d\n",
             lamp_count, is_textured);
    const GLuint program = glCreateProgram();
    for (int32_t i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        const char *const parts[] = {heading, i == 0 ? VERTEX_SHADER : fragment_shader};
        glShaderSource(shader, 2, parts, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    require(linked, "llvmpipe cannot build a shader");
    return program;
}

static void attach(GLenum place, GLenum format, GLsizei samples, int32_t width, int32_t height) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
}

static GLuint make_framebuffer(GLsizei samples, int32_t width, int32_t height) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, width, height);
    GLint granted = 0;
    glGetIntegerv(GL_SAMPLES, &granted);
    require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE &&
                granted == samples,
            "llvmpipe cannot make a framebuffer");
    return framebuffer;
}

/* Binds a buffer, and gives it room for some triangles until it is unmapped. */
static gl_vertex_t *map_triangles(GLuint buffer, uint32_t count, GLenum usage) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(gl_vertex_t) * 3 * (count + 1)), NULL, usage);
    gl_vertex_t *room = glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    require(room != NULL, "llvmpipe cannot map a buffer");
    return room;
}

static void put_face(gl_vertex_t *to, const raster_face_t *face, const sc_vec3 *normals) {
    const sc_vec3 *at = face->corners;
    const sc_vec3 flat = vec_normalize(vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0])));
    const bool smooth = normals != NULL && vec_length(normals[0]) > 0;
    for (int32_t i = 0; i < 3; i++) {
        to[i] = (gl_vertex_t){at[i], smooth ? normals[i] : flat, .colour = face->colour};
    }
}

static void enter(llvmpipe_t *peer) {
    require(peer->context &&
                OSMesaMakeCurrent(peer->context, &peer->window, GL_UNSIGNED_BYTE, 1, 1),
            "llvmpipe cannot make a context");
}

static void leave(void) {
    OSMesaMakeCurrent(NULL, NULL, GL_UNSIGNED_BYTE, 0, 0);
}

void llvmpipe_use_callers_threads(void) {
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", "0", 1);
}

/* It gets the same levels, and the same bias toward the sharper. */
static void use_texture(const raster_texture_t *texture) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    for (GLint i = 0; i < texture->level_count; i++) {
        glTexImage2D(GL_TEXTURE_2D, i, GL_RGBA8, texture->levels[i].width,
                     texture->levels[i].height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texture->texels + texture->levels[i].start);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.5f);
    glEnableVertexAttribArray(3);
    glVertexAttribBinding(3, 0);
    glVertexAttribFormat(3, 2, GL_FLOAT, GL_FALSE, offsetof(gl_vertex_t, uv));
}

static void upload_mesh(llvmpipe_t *peer, const raster_geometry_t *geometry) {
    peer->face_count = geometry->face_count + geometry->triangle_count;
    peer->is_textured = geometry->triangle_count > 0;
    gl_vertex_t *vertices = map_triangles(peer->mesh, peer->face_count, GL_STATIC_DRAW);
    for (size_t i = 0; i < geometry->face_count; i++, vertices += 3) {
        put_face(vertices, &geometry->faces[i], NULL);
    }
    for (size_t i = 0; i < geometry->triangle_count; i++, vertices += 3) {
        const raster_triangle_t *triangle = &geometry->triangles[i];
        put_face(vertices, &triangle->face, triangle->normals);
        for (size_t k = 0; k < 3; k++) {
            vertices[k].uv = triangle->uvs[k];
        }
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
    if (peer->is_textured) {
        use_texture(geometry->triangles[0].texturing->colour_map);
    }
}

llvmpipe_t *llvmpipe_create(int32_t width, int32_t height, int32_t samples,
                            const raster_geometry_t *geometry) {
    static const int CORE_3_3[] = {OSMESA_PROFILE,
                                   OSMESA_CORE_PROFILE,
                                   OSMESA_CONTEXT_MAJOR_VERSION,
                                   3,
                                   OSMESA_CONTEXT_MINOR_VERSION,
                                   3,
                                   0};
    llvmpipe_t *peer = calloc(1, sizeof *peer);
    require(peer != NULL, "out of memory");
    peer->context = OSMesaCreateContextAttribs(CORE_3_3, NULL);
    enter(peer);
    peer->sampled = make_framebuffer(samples, width, height);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, width, height);
    peer->resolved = make_framebuffer(0, width, height);
    peer->translucent_triangle_program = build_program(TRANSLUCENT_TRIANGLE_SHADER, 0, false);
    glViewport(0, 0, width, height);
    glEnable(GL_DEPTH_TEST);
    glFrontFace(GL_CW);

    GLuint layout = 0;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    for (GLuint i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribBinding(i, 0);
    }
    glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, offsetof(gl_vertex_t, at));
    glVertexAttribFormat(1, 3, GL_FLOAT, GL_FALSE, offsetof(gl_vertex_t, normal));
    glVertexAttribFormat(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(gl_vertex_t, colour));

    glGenBuffers(1, &peer->mesh);
    glGenBuffers(1, &peer->stream);
    upload_mesh(peer, geometry);
    snprintf(peer->version, sizeof peer->version, "%s", (const char *)glGetString(GL_RENDERER));
    leave();
    return peer;
}

void llvmpipe_destroy(llvmpipe_t *peer) {
    OSMesaDestroyContext(peer->context);
    free(peer);
}

const char *llvmpipe_version(const llvmpipe_t *peer) {
    return peer->version;
}

static void set_vector(GLuint program, const char *name, sc_vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

static void use_program(GLuint program, const camera_t *camera, const image_t *target) {
    const float tall = 1 / camera->half_height;
    glUseProgram(program);
    set_vector(program, "eye", camera->eye);
    set_vector(program, "right", camera->right);
    set_vector(program, "up", camera->up);
    set_vector(program, "forward", camera->forward);
    set_vector(program, "projection",
               vec3(tall * (float)target->height / (float)target->width, tall, camera->near));
}

static sc_vec3 fractions_of(rgba_t colour) {
    return vec_scale(vec3(colour.r, colour.g, colour.b), 1.0f / 255);
}

/* Only lamps whose light can be in view are handed on. */
static void use_lights(llvmpipe_t *peer, const raster_scene_t *frame, const image_t *target) {
    const raster_lighting_t *lighting = &frame->lighting;
    const viewport_t viewport = viewport_of(&frame->camera, target->width, target->height);
    float places[MAX_LAMPS][4];
    sc_vec3 lights[MAX_LAMPS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < lighting->point_light_count && count < MAX_LAMPS; i++) {
        const raster_point_light_t *lamp = &lighting->point_lights[i];
        if (viewport_may_see(&viewport, aabb_around(lamp->at, lamp->range))) {
            const float place[4] = {lamp->at.x, lamp->at.y, lamp->at.z, 1 / lamp->range};
            memcpy(places[count], place, sizeof place);
            lights[count++] = linear_light(lamp->colour, lamp->strength);
        }
    }
    if (peer->lit_programs[count] == 0) {
        peer->lit_programs[count] = build_program(LIT_SHADER, count, peer->is_textured);
    }
    const GLuint program = peer->lit_programs[count];
    const raster_fog_t *fog = &frame->height_fog;
    use_program(program, &frame->camera, target);
    glUniform4fv(glGetUniformLocation(program, "lamp_at"), (GLsizei)count, places[0]);
    glUniform3fv(glGetUniformLocation(program, "lamp_light"), (GLsizei)count, &lights[0].x);
    set_vector(program, "sky", linear_light(lighting->sky, 1));
    set_vector(program, "ground", linear_light(lighting->ground, 1));
    set_vector(program, "key", linear_light(lighting->sun, lighting->sun_strength));
    set_vector(program, "toward_key", vec_normalize(lighting->toward_sun));
    set_vector(program, "fog_colour", fractions_of(fog->colour));
    set_vector(program, "fog_range",
               vec3(fog->clear, fog->full == fog->clear ? 0 : 1 / (fog->full - fog->clear), 0));
}

static void draw_buffer(GLuint buffer, uint32_t triangle_count) {
    glBindVertexBuffer(0, buffer, 0, sizeof(gl_vertex_t));
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(3 * triangle_count));
}

static void draw_opaque(const llvmpipe_t *peer, const raster_scene_t *frame) {
    gl_vertex_t *vertices = map_triangles(peer->stream, frame->triangle_count, GL_STREAM_DRAW);
    for (size_t i = 0; i < frame->triangle_count; i++) {
        put_face(&vertices[3 * i], &frame->triangles[i].face, frame->triangles[i].normals);
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    draw_buffer(peer->stream, frame->triangle_count);
    draw_buffer(peer->mesh, peer->face_count);
}

/* Colours are premultiplied, so that one call draws additive translucent triangles with the
 * rest. */
static void draw_translucent_triangles(const llvmpipe_t *peer, const raster_scene_t *frame) {
    gl_vertex_t *vertices = map_triangles(peer->stream, frame->translucent_count, GL_STREAM_DRAW);
    for (size_t i = 0; i < (size_t)frame->translucent_count * 3; i++) {
        const raster_blended_triangle_t *translucent_triangle = &frame->translucent[i / 3];
        const rgba_t tint = translucent_triangle->colours[i % 3];
        vertices[i] = (gl_vertex_t){.at = translucent_triangle->corners[i % 3],
                                    .colour = {tint.r * tint.a / 255, tint.g * tint.a / 255,
                                               tint.b * tint.a / 255,
                                               translucent_triangle->additive ? 0 : tint.a}};
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    draw_buffer(peer->stream, frame->translucent_count);
    glDepthMask(GL_TRUE);
}

void llvmpipe_draw(llvmpipe_t *peer, const raster_scene_t *frame, const image_t *target) {
    const sc_vec3 backdrop = fractions_of(frame->backdrop_top);
    const int32_t width = target->width;
    const int32_t height = target->height;
    enter(peer);
    glBindFramebuffer(GL_FRAMEBUFFER, peer->sampled);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    use_lights(peer, frame, target);
    draw_opaque(peer, frame);
    use_program(peer->translucent_triangle_program, &frame->camera, target);
    draw_translucent_triangles(peer, frame);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, peer->resolved);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, peer->resolved);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, target->pixels);
    require(glGetError() == GL_NO_ERROR, "llvmpipe cannot draw");
    leave();
}

void write_png(const char *path, const image_t *picture, png_options_t options) {
    png_file_t file = {0};
    require(png_encode(picture, options, &file, NULL) == SC_OK &&
                file_write(path, 0, file.bytes, file.size, NULL) == SC_OK,
            path);
    free(file.bytes);
}

void write_side_by_side(const char *path, const image_t *left, const image_t *right) {
    image_t both;
    require(image_init(&both, 2 * left->width, left->height, NULL) == SC_OK, "out of memory");
    const size_t row_size = (size_t)left->width * sizeof(rgba_t);
    for (int32_t y = 0; y < left->height; y++) {
        memcpy(image_row(&both, y), image_row(left, y), row_size);
        memcpy(image_row(&both, y) + left->width, image_row(right, y), row_size);
    }
    write_png(path, &both, (png_options_t){.predicts = true});
    image_release(&both);
}
