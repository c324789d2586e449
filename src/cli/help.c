/* Prints --help. */
#include "cli/help.h"

#include <string.h>

#include "level/level.h"
#include "view/text.h"

enum {
    PAGE_COLUMNS = 79,
    COMMAND_COLUMNS = 11,
    OPTION_COLUMNS = 28
};

/* Ends the line with the text, which starts at column `indent` and wraps back to it. */
static void put_wrapped(const char *text, int indent) {
    for (int column = indent; *text; text += strspn(text, " ")) {
        const int length = (int)strcspn(text, " ");
        const short_string_t word = short_string_of("%.*s", length, text);
        if (column > indent && column + 1 + text_columns(word.text) > PAGE_COLUMNS) {
            printf("\n%*s", indent, "");
            column = indent;
        }
        printf("%s%s", column > indent ? " " : "", word.text);
        column += (column > indent) + text_columns(word.text);
        text += length;
    }
    putchar('\n');
}

static void put_entry(const char *term, const char *meaning, int indent) {
    const int used = printf("  %s", term);
    if (used + 2 > indent) {
        printf("\n%*s", indent, "");
    } else {
        printf("%*s", indent - used, "");
    }
    put_wrapped(tr(meaning), indent);
}

void help_with_program(const cli_command_t *const *commands, size_t count) {
    puts(tr("Usage: sconce [COMMAND] [FILE] [OPTION]...\n"
            "A workbench for the feel of a 3D action game: play it in a terminal, step it\n"
            "back and forth, read why things happened, and render the moment for review.\n\n"
            "Commands:"));
    for (size_t i = 0; i < count; i++) {
        put_entry(commands[i]->name, commands[i]->summary, COMMAND_COLUMNS);
    }
    printf("%s", tr("\nFILE is a level, recording, mesh, Quake or Moving AI map, or "
                    "one of these:\n "));
    for (size_t i = 0; level_built_in_name(i); i++) {
        printf(" %s", level_built_in_name(i));
    }
    puts(tr("\n\nExamples:\n"
            "  sconce                                    watch the dungeon, then take over\n"
            "  sconce guard                              the same for another level\n"
            "  sconce why controller                     why each jump or step was refused\n"
            "  sconce diff guard --versus guard.range=9  what one number changes\n"
            "  sconce render guard --sheet               a contact sheet of the run\n\n"
            "See `sconce COMMAND --help` for options, and `man sconce` for the rest."));
}

void help_with_command(const cli_command_t *command) {
    printf(tr("Usage: sconce %s %s [OPTION]...\n  "), command->name, command->operands);
    put_wrapped(tr(command->summary), 2);
    puts(tr("\nOptions:"));
    const option_table_t options = cli_options_of(command);
    for (size_t i = 0; i < options.count; i++) {
        const option_spec_t *option = options.rows[i];
        short_string_t term =
            option->letter ? short_string_of("-%c, ", option->letter) : short_string_of("    ");
        short_string_add(&term, "--%s", option->name);
        if (option->value) {
            short_string_add(&term, " %s", option->value);
        }
        put_entry(term.text, option->help, OPTION_COLUMNS);
    }
}
