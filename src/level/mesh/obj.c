/* Assimp skips an indented line, and a vertex whose numbers it miscounts, which shifts every later
 * one. It keeps an object's name or a group's, and not both. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "level/mesh/prepare.h"

#define BLANKS " \t\f\v"

typedef struct obj_lines {
    parser_t *parser;
    FILE *out;
    uint32_t number;
    const char *object, *group;
    bool is_group_used; /* by a face; then the next object is no longer in it */
} obj_lines_t;

/* A backslash at the end joins the next line on, unless it is in a comment. */
static char *cut_line(char **rest, uint32_t *number) {
    char *line = *rest;
    for (;;) {
        char *end = *rest + strcspn(*rest, "\r\n");
        const bool goes_on =
            end > *rest && end[-1] == '\\' && *end && !memchr(*rest, '#', (size_t)(end - *rest));
        *rest = end + (end[0] == '\r' && end[1] == '\n') + (end[0] != '\0');
        ++*number;
        if (!goes_on) {
            *end = '\0';
            return line;
        }
        memset(end - 1, ' ', (size_t)(*rest - end) + 1);
    }
}

static char *trimmed(char *text) {
    for (size_t end = strlen(text); end > 0 && strchr(BLANKS, text[end - 1]); end--) {
        text[end - 1] = '\0';
    }
    return text + strspn(text, BLANKS);
}

static char *next_word(char **rest) {
    return strtok_r(NULL, BLANKS, rest);
}

/* Assimp does not count a number that starts with its point. */
static void write_number(const obj_lines_t *lines, const char *word) {
    const char *digits = word + (*word == '-' || *word == '+');
    if (!isdigit((unsigned char)digits[*digits == '.']) && strncasecmp(digits, "nan", 3) != 0 &&
        strncasecmp(digits, "inf", 3) != 0) {
        parse_fail(lines->parser, WHOLE_FILE,
                   "line %u has \"%.40s\" where a number belongs; mend it", lines->number, word);
    }
    fputs(*word == '.' ? " 0" : " ", lines->out);
    fputs(word, lines->out);
}

/* A fourth number is a weight for curves, by which Assimp would divide; a seventh is an alpha. */
static void write_vertex(const obj_lines_t *lines, char *rest) {
    const char *words[8];
    size_t count = 0;
    while (count < 8 && (words[count] = next_word(&rest))) {
        count++;
    }
    if (count < 3 || count == 5 || count == 8) {
        parse_fail(
            lines->parser, WHOLE_FILE,
            count == 8
                ? TR_LATER(
                      "the vertex on line %u has too many numbers; give x y z, and perhaps r g b")
                : TR_LATER(
                      "the vertex on line %u has too few numbers; give x y z, and perhaps r g b"),
            lines->number);
    }
    for (size_t i = 0; i < (count < 6 ? 3 : 6); i++) {
        if (strchr(words[i], '#')) {
            parse_fail(lines->parser, WHOLE_FILE,
                       "the vertex on line %u is not a finite number; mend it", lines->number);
        }
        write_number(lines, words[i]);
    }
}

/* The second number is optional. */
static void write_texture_vertex(const obj_lines_t *lines, char *rest) {
    for (size_t i = 0; i < 2; i++) {
        const char *word = next_word(&rest);
        write_number(lines, word ? word : "0");
    }
}

/* Assimp reads an index twice if it has a plus or a zero in front. */
static void write_face(const obj_lines_t *lines, const char *rest) {
    char last = ' ';
    fputc(last, lines->out);
    for (; *rest; rest++) {
        const bool is_padding = (*rest == '0' || *rest == '+') && !isdigit((unsigned char)last) &&
                                isdigit((unsigned char)rest[1]);
        if (!is_padding) {
            last = *rest;
            fputc_unlocked(last, lines->out);
        }
    }
}

/* Both become a group, since Assimp gives the faces of an object that it has met before to the
 * wrong one. */
static void write_names(obj_lines_t *lines, bool is_object, const char *name) {
    if (is_object) {
        lines->object = name;
        lines->group = lines->is_group_used ? "" : lines->group;
    } else {
        lines->group = name;
    }
    lines->is_group_used = false;
    fprintf(lines->out, "g %.500s" NAME_SEPARATOR "%.500s", lines->group, lines->object);
}

static void write_line(obj_lines_t *lines, char *line) {
    char *rest = NULL;
    const char *keyword = strtok_r(line, BLANKS, &rest);
    if (!keyword || keyword[0] == '#') {
        return;
    }
    const bool has_numbers = keyword[0] == 'v' || keyword[0] == 'f';
    if (has_numbers) { /* a name may hold a #, and so does "1.#INF" */
        char *comment = strchr(rest, '#');
        if (comment && (comment == rest || comment[-1] != '.')) {
            *comment = '\0';
        }
    }
    if (strcmp(keyword, "o") == 0 || strcmp(keyword, "g") == 0) {
        write_names(lines, keyword[0] == 'o', trimmed(rest));
    } else if (strcmp(keyword, "v") == 0) {
        fputs("v", lines->out);
        write_vertex(lines, rest);
    } else if (strcmp(keyword, "vt") == 0) {
        fputs("vt", lines->out);
        write_texture_vertex(lines, rest);
    } else if (strcmp(keyword, "f") == 0 || strcmp(keyword, "fo") == 0) {
        fputs("f", lines->out);
        write_face(lines, trimmed(rest));
        lines->is_group_used = true;
    } else if (strcmp(keyword, "surf") == 0 || strcmp(keyword, "call") == 0) {
        parse_fail(lines->parser, WHOLE_FILE,
                   "line %u has `%s`, which cannot be read; export it as polygons, in one file",
                   lines->number, keyword);
    } else {
        fprintf(lines->out, "%s %s", keyword, trimmed(rest));
    }
}

void prepare_obj(parser_t *parser, mesh_file_t *file) {
    char *text = file->bytes;
    for (size_t i = strlen(text); i < file->size; i++) {
        if (text[i]) {
            parse_fail(parser, WHOLE_FILE,
                       "it holds a zero byte, and an OBJ is text; export it again");
        }
    }
    obj_lines_t lines = {parser, memory_open(parser, &file->bytes, &file->size), 0, "", "", false};
    for (char *rest = text; *rest;) {
        write_line(&lines, cut_line(&rest, &lines.number));
        fputc('\n', lines.out);
    }
    memory_close(parser, lines.out);
    free(text);
}

/* One number stands for all three, which Assimp takes as red. */
static void write_mtl_colour(FILE *out, const char *keyword, char *rest) {
    const char *red = next_word(&rest);
    const char *green = next_word(&rest);
    const char *blue = next_word(&rest);
    red = red ? red : "0";
    /* A grey that was meant is told from a missing colour by less than a shade. */
    const char *told = strtof(red, NULL) == UNDEFINED_GREY ? "0.6001" : red;
    fprintf(out, "%s %s %s %s\n", keyword, told, blue ? green : red, blue ? blue : red);
}

bool prepare_mtl(mesh_file_t *file) {
    mesh_file_t respelt = {.path = file->path};
    FILE *out = open_memstream(&respelt.bytes, &respelt.size);
    uint32_t number = 0;
    for (char *rest = file->bytes; out && *rest;) {
        char *line = trimmed(cut_line(&rest, &number));
        if (strncmp(line, "Kd", 2) == 0 || strncmp(line, "Ke", 2) == 0) {
            line[strcspn(line, "#")] = '\0';
            char *numbers = NULL;
            const char *keyword = strtok_r(line, BLANKS, &numbers);
            write_mtl_colour(out, keyword, numbers);
        } else {
            fprintf(out, "%s\n", line);
        }
    }
    free(file->bytes);
    const bool is_written = out && fclose(out) == 0;
    *file = respelt;
    return is_written;
}
