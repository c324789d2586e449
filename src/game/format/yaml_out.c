#include "game/format/yaml_out.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/name_lookup.h"
#include "base/number.h"

enum {
    MAX_PIECE = 512,
    BASE64_LINE_BYTES = 66,
    MAX_DECIMALS = 9
};

void sc_put_flush(sc_yaml_out *out) {
    if (out->used > 0 && !out->failed) {
        out->digest = sc_hash(out->digest, out->buffer, out->used);
        out->failed = !out->write(out->user, out->buffer, out->used);
    }
    out->used = 0;
}

void sc_put(sc_yaml_out *out, const char *format, ...) {
    if (sizeof out->buffer - out->used < MAX_PIECE) {
        sc_put_flush(out);
    }
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(out->buffer + out->used, MAX_PIECE, format, arguments);
    va_end(arguments);
    out->failed |= length < 0 || length >= MAX_PIECE;
    out->used += out->failed ? 0 : (size_t)length;
}

/* ---- Text ------------------------------------------------------------------------------------ */

static bool is_plain(const char *text) {
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const size_t length = strlen(text);
    bool plain = length > 0 && strchr(LETTERS, text[0]) && text[length - 1] != ' ' &&
                 !sc_same_name(text, "null");
    for (size_t i = 0; i < length && plain; i++) {
        plain = strchr(LETTERS, text[i]) || strchr("0123456789_.-=<>! ", text[i]);
    }
    return plain;
}

/* Takes one character, or one byte if that starts none. */
static uint32_t next_character(const unsigned char **text) {
    static const uint32_t SMALLEST[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *first = (*text)++;
    const uint32_t more = (uint32_t)((*first >= 0xc0) + (*first >= 0xe0) + (*first >= 0xf0));
    uint32_t code = more > 0 ? *first & (0x3fU >> more) : *first;
    for (uint32_t i = 1; i <= more; i++) {
        if ((first[i] & 0xc0) != 0x80) {
            return 0xfffd;
        }
        code = code << 6 | (first[i] & 0x3fU);
    }
    if ((more == 0 && code >= 0x80) || *first > 0xf4 || code < SMALLEST[more] || code > 0x10ffff ||
        (code >= 0xd800 && code <= 0xdfff)) {
        return 0xfffd;
    }
    *text += more;
    return code;
}

void sc_put_text(sc_yaml_out *out, const char *text) {
    const char *quote = is_plain(text) ? "" : "\"";
    sc_put(out, "%s", quote);
    for (const unsigned char *next = (const unsigned char *)text; *next;) {
        const unsigned char *start = next;
        const uint32_t code = next_character(&next);
        const bool is_special = code < 0x20 || (code >= 0x7f && code <= 0xa0) || code == 0x2028 ||
                                code == 0x2029 || code == 0xfeff ||
                                (code >= 0xfffd && code <= 0xffff);
        if (is_special) {
            sc_put(out, "\\u%04x", code);
        } else {
            sc_put(out, "%s%.*s", code == '"' || code == '\\' ? "\\" : "", (int)(next - start),
                   start);
        }
    }
    sc_put(out, "%s", quote);
}

/* ---- Numbers --------------------------------------------------------------------------------- */

void sc_put_float(sc_yaml_out *out, const char *before, float value) {
    sc_put(out, "%s%s", before, sc_format_float(value).text);
}

void sc_put_vector(sc_yaml_out *out, const char *before, sc_vec3 vector) {
    sc_put(out, "%s[%s, %s, %s]", before, sc_format_float(vector.x).text,
           sc_format_float(vector.y).text, sc_format_float(vector.z).text);
}

void sc_put_point(sc_yaml_out *out, const char *before, sc_point point) {
    sc_put(out, "%s[%s, %s, %s]", before, sc_format_double(point.x).text,
           sc_format_double(point.y).text, sc_format_double(point.z).text);
}

/* The number with the fewest decimals that is the same float once the origin is taken off. */
static double roundest(double origin, float local) {
    const double exact = origin + (double)local;
    double scale = 1;
    for (int32_t decimals = 0; decimals <= MAX_DECIMALS; decimals++) {
        const double rounded = floor(exact * scale + 0.5) / scale;
        if ((float)(rounded - origin) == local) {
            return rounded;
        }
        scale *= 10;
    }
    return exact;
}

void sc_put_height(sc_yaml_out *out, const char *before, const sc_world *world, float local) {
    sc_put(out, "%s%s", before, sc_format_double(roundest(sc_world_origin(world).y, local)).text);
}

void sc_put_place(sc_yaml_out *out, const char *before, const sc_world *world, sc_vec3 local) {
    const sc_point origin = sc_world_origin(world);
    sc_put_point(out, before,
                 (sc_point){roundest(origin.x, local.x), roundest(origin.y, local.y),
                            roundest(origin.z, local.z)});
}

/* ---- Bytes ----------------------------------------------------------------------------------- */

static void put_base64_line(sc_yaml_out *out, int indent, const uint8_t *bytes, size_t size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char line[BASE64_LINE_BYTES / 3 * 4 + 1] = "";
    char *end = line;
    for (size_t i = 0; i < size; i += 3) {
        uint32_t bits = 0;
        for (size_t k = i; k < i + 3; k++) {
            bits = bits << 8 | (k < size ? bytes[k] : 0U);
        }
        for (size_t k = 0; k < 4; k++) {
            *end++ = (char)(i + k <= size ? DIGITS[bits >> (3 - k) * 6 & 0x3f] : '=');
        }
    }
    sc_put(out, "%*s%s\n", indent, "", line);
}

void sc_put_base64(sc_yaml_out *out, int indent, const void *items, size_t count, size_t size,
                   size_t stride) {
    uint8_t line[BASE64_LINE_BYTES];
    size_t used = 0;
    sc_put(out, "|\n");
    for (size_t item = 0; item < count; item++) {
        for (size_t i = 0; i < size; i++) {
            line[used++] = ((const uint8_t *)items)[item * stride + i];
            if (used == sizeof line) {
                put_base64_line(out, indent, line, used);
                used = 0;
            }
        }
    }
    if (used > 0) {
        put_base64_line(out, indent, line, used);
    }
}
