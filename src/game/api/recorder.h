/* A game's mover, written out as a level file while it runs. */
#ifndef SC_GAME_API_RECORDER_H
#define SC_GAME_API_RECORDER_H

#include "game/game_state.h"

typedef struct sc_recorder {
    sc_params starting_params;
    sc_writer *write; /* NULL unless it is recording */
    void *user;
    sc_command last;
    bool too_late; /* something has happened that a file started now would lack */
    bool started, failed;
    const char *cut_by; /* what ended it early, or NULL */
} sc_recorder;

void sc_record_start(sc_recorder *recorder, const sc_game_state *game, sc_writer *write,
                     void *user);

/* These write nothing unless it is recording. */
void sc_record_command(sc_recorder *recorder, int32_t tick, const sc_command *command);
void sc_record_setting(sc_recorder *recorder, int32_t tick, sc_setting setting);
void sc_record_place(sc_recorder *recorder, int32_t tick, sc_point at);

/* `cause` is what cut it short, or NULL. */
void sc_record_end(sc_recorder *recorder, int32_t tick, const char *cause);

#endif
