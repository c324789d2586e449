/* A struct is its members, then a zero byte. A member is its name, a zero byte, a 32-bit count and
 * that many values. Numbers are little-endian, and the checksum is 64-bit FNV-1a. */
#include "base/codec.h"

#include <string.h>

#include "base/error.h"

enum {
    COUNT_BYTES = 4,
    CHECKSUM_BYTES = 8
};

static size_t value_size(const sc_member *member) {
    switch (member->type) {
    case SC_MEMBER_BOOL:
    case SC_MEMBER_BYTE:
        return 1;
    case SC_MEMBER_DOUBLE:
        return sizeof(double);
    case SC_MEMBER_STRUCT:
        return member->schema->size;
    default:
        return sizeof(uint32_t);
    }
}

uint64_t sc_codec_checksum(const uint8_t *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3U;
    }
    return hash;
}

static uint64_t load_bits(const void *from, size_t size) {
    uint32_t word = 0;
    uint64_t bits = *(const uint8_t *)from;
    if (size == sizeof word) {
        bits = *(uint32_t *)memcpy(&word, from, size);
    } else if (size == sizeof bits) {
        memcpy(&bits, from, size);
    }
    return bits;
}

static void store_bits(void *to, size_t size, uint64_t bits) {
    const uint32_t word = (uint32_t)bits;
    if (size == sizeof word) {
        memcpy(to, &word, size);
    } else if (size == sizeof bits) {
        memcpy(to, &bits, size);
    } else {
        *(uint8_t *)to = (uint8_t)bits;
    }
}

/* ---- Encoding -------------------------------------------------------------------------------- */

static void put_bits(sc_array *out, uint64_t bits, size_t size) {
    uint8_t bytes[sizeof bits];
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(bits >> 8 * i);
    }
    sc_array_append(out, bytes, size, 1);
}

static void put_heading(sc_array *out, const sc_member *member, size_t count) {
    sc_array_append(out, member->name, strlen(member->name) + 1, 1);
    put_bits(out, count, COUNT_BYTES);
}

static bool is_zero(const uint8_t *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void put_struct(sc_array *out, const sc_schema *schema, const uint8_t *object);

static void put_values(sc_array *out, const sc_member *member, const uint8_t *values, size_t size) {
    const size_t each = value_size(member);
    put_heading(out, member, size / each);
    for (const uint8_t *value = values; value < values + size; value += each) {
        if (member->type == SC_MEMBER_STRUCT) {
            put_struct(out, member->schema, value);
        } else {
            put_bits(out, load_bits(value, each), each);
        }
    }
}

static void put_text(sc_array *out, const sc_member *member, const char *text) {
    if (text != NULL) {
        put_heading(out, member, strlen(text));
        sc_array_append(out, text, strlen(text), 1);
    }
}

static void put_struct(sc_array *out, const sc_schema *schema, const uint8_t *object) {
    for (size_t i = 0; i < schema->member_count; i++) {
        const sc_member *member = &schema->members[i];
        const void *at = object + member->offset;
        if (member->type == SC_MEMBER_TEXT) {
            put_text(out, member, *(const char *const *)at);
        } else if (member->type == SC_MEMBER_NAMED) {
            put_text(out, member, member->name_of(*(const uint32_t *)at));
        } else if (member->is_list) {
            const size_t count = (size_t)load_bits(object + member->count_offset, COUNT_BYTES);
            const uint8_t *items = NULL;
            memcpy(&items, at, sizeof items);
            if (count > 0) {
                put_values(out, member, items, count * member->size);
            }
        } else if (!is_zero(at, member->size)) {
            put_values(out, member, at, member->size);
        }
    }
    put_bits(out, 0, 1);
}

void sc_encode(sc_array *bytes, const char *kind, const sc_schema *schema, const void *object) {
    const size_t start = bytes->count;
    sc_array_append(bytes, kind, strlen(kind), 1);
    put_bits(bytes, '\n', 1);
    put_struct(bytes, schema, object);
    if (!bytes->failed) {
        put_bits(bytes,
                 sc_codec_checksum((const uint8_t *)bytes->items + start, bytes->count - start),
                 CHECKSUM_BYTES);
    }
}

/* ---- Decoding -------------------------------------------------------------------------------- */

typedef struct decoder {
    const uint8_t *next;
    size_t left;
    sc_arena *arena;
    sc_error *error;
} decoder_t;

/* The caller has seen that there are enough bytes. */
static uint64_t take_bits(decoder_t *in, size_t size) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++) {
        bits |= (uint64_t)in->next[i] << 8 * i;
    }
    in->next += size;
    in->left -= size;
    return bits;
}

static sc_result impossible(const decoder_t *in, const sc_member *member) {
    return SC_FAIL(in->error, SC_BAD_ARGUMENT,
                   "the bytes are damaged: `%s` has an impossible value", member->name);
}

static bool is_in_range(const sc_member *member, const void *value) {
    double number = 0;
    switch (member->type) {
    case SC_MEMBER_BOOL:
        return *(const uint8_t *)value <= 1;
    case SC_MEMBER_BYTE:
        number = *(const uint8_t *)value;
        break;
    case SC_MEMBER_INT:
        number = *(const int32_t *)value;
        break;
    case SC_MEMBER_FLOAT:
        number = (double)*(const float *)value;
        break;
    case SC_MEMBER_DOUBLE:
        number = *(const double *)value;
        break;
    default:
        return true;
    }
    return number >= member->low && number <= member->high;
}

static sc_result take_struct(decoder_t *in, const sc_schema *schema, uint8_t *object);

static sc_result take_values(decoder_t *in, const sc_member *member, uint8_t *values,
                             size_t count) {
    const size_t each = value_size(member);
    for (uint8_t *value = values; value < values + count * each; value += each) {
        if (member->type == SC_MEMBER_STRUCT) {
            const sc_result result = take_struct(in, member->schema, value);
            if (result != SC_OK) {
                return result;
            }
            continue;
        }
        if (in->left < each) {
            return impossible(in, member);
        }
        store_bits(value, each, take_bits(in, each));
        if (!is_in_range(member, value)) {
            return impossible(in, member);
        }
    }
    return SC_OK;
}

static sc_result take_text(decoder_t *in, const sc_member *member, void *at, size_t length) {
    char *text = sc_arena_alloc(in->arena, length + 1, 1);
    if (text == NULL) {
        return SC_NO_MEMORY(in->error);
    }
    memcpy(text, in->next, length);
    in->next += length;
    in->left -= length;
    if (member->type == SC_MEMBER_TEXT) {
        *(const char **)at = text;
        return SC_OK;
    }
    for (uint32_t index = 0; member->name_of(index) != NULL; index++) {
        if (strcmp(member->name_of(index), text) == 0) {
            *(uint32_t *)at = index;
            return SC_OK;
        }
    }
    return SC_FAIL(in->error, SC_UNKNOWN_NAME, "this release has no %s \"%.80s\"; update Sconce",
                   member->name, text);
}

static sc_result take_list(decoder_t *in, const sc_member *member, uint8_t *object, size_t count) {
    const size_t per_item = member->size / value_size(member);
    if (count % per_item != 0 ||
        (member->type == SC_MEMBER_STRUCT && (double)count > member->high)) {
        return impossible(in, member);
    }
    uint8_t *items = sc_arena_alloc(in->arena, count / per_item, member->size);
    if (items == NULL) {
        return SC_NO_MEMORY(in->error);
    }
    memcpy(object + member->offset, &items, sizeof items);
    store_bits(object + member->count_offset, COUNT_BYTES, count / per_item);
    return take_values(in, member, items, count);
}

static sc_result take_member(decoder_t *in, const sc_member *member, uint8_t *object) {
    const size_t count = in->left < COUNT_BYTES ? SIZE_MAX : (size_t)take_bits(in, COUNT_BYTES);
    if (count > in->left) {
        return impossible(in, member);
    }
    if (member->type == SC_MEMBER_TEXT || member->type == SC_MEMBER_NAMED) {
        return take_text(in, member, object + member->offset, count);
    }
    if (member->is_list) {
        return take_list(in, member, object, count);
    }
    return count > member->size / value_size(member)
               ? impossible(in, member)
               : take_values(in, member, object + member->offset, count);
}

static sc_result take_struct(decoder_t *in, const sc_schema *schema, uint8_t *object) {
    for (sc_result result = SC_OK;;) {
        const char *name = (const char *)in->next;
        if (memchr(name, '\0', in->left) == NULL) {
            return SC_FAIL(in->error, SC_BAD_ARGUMENT, "the bytes are damaged: they end too soon");
        }
        in->next += strlen(name) + 1;
        in->left -= strlen(name) + 1;
        if (*name == '\0') {
            return SC_OK;
        }
        size_t i = 0;
        while (i < schema->member_count && strcmp(schema->members[i].name, name) != 0) {
            i++;
        }
        if (i == schema->member_count) {
            return SC_FAIL(in->error, SC_UNKNOWN_NAME,
                           "the bytes hold `%.80s`, which this release lacks; update Sconce", name);
        }
        result = take_member(in, &schema->members[i], object);
        if (result != SC_OK) {
            return result;
        }
    }
}

sc_result sc_decode(const void *bytes, size_t size, const char *kind, const sc_schema *schema,
                    void *object, sc_arena *arena, sc_error *error) {
    const uint8_t *first = bytes;
    const size_t heading = strlen(kind) + 1;
    if (size < heading || memcmp(first, kind, heading - 1) != 0 || first[heading - 1] != '\n') {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "the bytes do not start with the line \"%s\"", kind);
    }
    const size_t end = size < heading + CHECKSUM_BYTES ? 0 : size - CHECKSUM_BYTES;
    decoder_t sum = {.next = first + end, .left = CHECKSUM_BYTES};
    if (end == 0 || take_bits(&sum, CHECKSUM_BYTES) != sc_codec_checksum(first, end)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "the bytes are damaged or cut short: their checksum does not match");
    }
    return take_struct(&(decoder_t){first + heading, end - heading, arena, error}, schema, object);
}
