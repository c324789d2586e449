/* Writes a game's operations as they happen. Nothing is ever taken back: a restore appends a
 * rewind, which names the item that the run goes on from, and the reader follows those from the
 * end. */
#ifndef SC_GAME_FORMAT_RECORDER_H
#define SC_GAME_FORMAT_RECORDER_H

#include "game/format/level_writer.h"

enum {
    SC_HASH_TICKS = 30 /* between a recording's hashes */
};

/* Where a recording has got to. It is saved with the game. All zero while there is none. */
SC_POD_BEGIN
typedef struct sc_record_cursor {
    uint32_t item;   /* how many have been written */
    uint32_t digest; /* of the file up to there */
    int32_t first_tick;
    uint32_t just_stepped; /* 1 until an operation comes */
    sc_command held[SC_MAX_HEROES];
} sc_record_cursor;
SC_POD_END

/* Bytes that define a kind of guard or a shape, in the order in which the game met them. */
typedef struct sc_definition {
    sc_definition_kind kind;
    uint32_t index; /* among those of its kind */
    sc_array bytes;
    uint64_t digest; /* of this one and all before it */
} sc_definition;

sc_result sc_record_start(sc_game *game, const sc_definition *definitions, size_t count,
                          sc_writer *write, void *user, sc_error *error);

/* Ends the file and frees the recorder. */
sc_result sc_record_end(sc_game *game, sc_error *error);

/* Frees it without a word more, since the writer may be gone. What is written so far opens. */
void sc_record_abandon(sc_game *game);

/* These do nothing while the game is not being recorded. */
void sc_record_definition(sc_game *game, const sc_definition *definition);
void sc_record_operation(sc_game *game, const sc_operation *op);
void sc_record_commands(sc_game *game, const sc_command *commands, uint32_t count);
void sc_record_step(sc_game *game);
sc_record_cursor sc_record_position(const sc_game *game);

/* Call it once the state is restored. A cursor that is not this file's starts the run afresh. */
void sc_record_rewind(sc_game *game, const sc_record_cursor *saved);

/* An sc_leaf_result_fn, whose `user` is the game. */
void sc_record_leaf_result(void *user, uint32_t guard, uint32_t node, const sc_leaf_result *result);

/* What follows the level in a game's recording. */
#define SC_RECORDING_START "\ninput:\n  - {tick: 0, move: [0, 0]}\n"

#endif
