/* What can be typed after a colon. One table feeds the parser, completion and the help. */
#ifndef TUI_PROMPT_COMMANDS_H
#define TUI_PROMPT_COMMANDS_H

#include "tui/session.h"

/* What follows a command's name, for completion. */
typedef enum operand {
    OPERAND_OTHER,
    OPERAND_SETTINGS,
    OPERAND_CONDITION,
    OPERAND_FIELD,
    OPERAND_PATH,
    OPERAND_RENDER,
    OPERAND_FORMAT,
    OPERAND_VIEW,
    OPERAND_GUARD
} operand_t;

typedef struct prompt_command {
    const char *name;
    const char *usage; /* of its operand; one that is not in brackets is required */
    operand_t operand;
    void (*run)(session_t *s, const char *text);
    const char *help;
} prompt_command_t;

extern const prompt_command_t COMMANDS[];
extern const size_t COMMAND_COUNT;

/* The command that a line starts with, or NULL. `rest` gets what follows its name. */
const prompt_command_t *command_of(const char *line, const char **rest);

void command_run(session_t *s, const char *line);

/* cmd_position.c */
void command_here(session_t *s, const char *text);
void command_place(session_t *s, const char *text);

enum {
    MAX_COMPLETIONS = 160,
    COMPLETION_BYTES = 256
};

/* The ways to finish the last word of a line. */
typedef struct completions {
    size_t start; /* of that word, in the line */
    const char *word;
    bool by_part; /* names are matched after their dot, since none starts that way */
    char items[MAX_COMPLETIONS][COMPLETION_BYTES];
    int32_t count;
} completions_t;

void prompt_completions(const session_t *s, const char *line, completions_t *completions);

/* Finishes the word as far as all the completions agree, and then goes through them. */
void prompt_complete(session_t *s, int32_t step);

#endif
