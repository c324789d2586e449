/* Structs to bytes and back, by a table of their members. Members are stored under their names, so
 * bytes stay readable when a struct grows or is reordered; one that is left out is zero. */
#ifndef SC_BASE_CODEC_H
#define SC_BASE_CODEC_H

#include "base/arena.h"
#include "base/array.h"

typedef enum sc_member_type {
    SC_MEMBER_BOOL,
    SC_MEMBER_BYTE,
    SC_MEMBER_INT,  /* 32 bits, signed or not; an enum too */
    SC_MEMBER_BITS, /* 32 bits, any of which may be set */
    SC_MEMBER_FLOAT,
    SC_MEMBER_DOUBLE,
    SC_MEMBER_TEXT,
    SC_MEMBER_NAMED, /* an index, stored as its name since the order may change */
    SC_MEMBER_STRUCT
} sc_member_type;

typedef struct sc_schema sc_schema;

/* A member holds one or more values of its type: in place, or as a pointer with a uint32_t count.
 */
typedef struct sc_member {
    const char *name;
    bool is_list;
    sc_member_type type;
    size_t offset, size; /* for a list, the size is one item's */
    double low, high;    /* of each number; for a list of structs, of the count */
    const sc_schema *schema;
    const char *(*name_of)(uint32_t index); /* NULL past the last */
    size_t count_offset;
} sc_member;

struct sc_schema {
    const sc_member *members;
    size_t member_count, size;
};

/* For tables of members. OWNER must be defined as the struct's type. */
#define SC_MEMBER(member, kind, ...)                                                               \
    {                                                                                              \
#member, false, SC_MEMBER_##kind, offsetof(OWNER, member), sizeof((OWNER *)0)->member,     \
            __VA_ARGS__                                                                            \
    }
#define SC_LIST(member, count, kind, ...)                                                          \
    {                                                                                              \
#member, true, SC_MEMBER_##kind, offsetof(OWNER, member), sizeof *((OWNER *)0)->member,    \
            __VA_ARGS__, .count_offset = offsetof(OWNER, count)                                    \
    }
#define SC_SCHEMA(members)                                                                         \
    { members, sizeof(members) / sizeof *(members), sizeof(OWNER) }

/* Appends to an array of bytes: a line that names the kind of thing, the members, and a checksum.
 */
void sc_encode(sc_array *bytes, const char *kind, const sc_schema *schema, const void *object);

/* Of all the bytes before it, as the last eight hold it. */
uint64_t sc_codec_checksum(const uint8_t *bytes, size_t size);

/* Fills a zeroed object, with its lists and text in the arena. Every number is within its range. */
sc_result sc_decode(const void *bytes, size_t size, const char *kind, const sc_schema *schema,
                    void *object, sc_arena *arena, sc_error *error);

#endif
