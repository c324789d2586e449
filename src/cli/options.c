/* The options that commands share, and the parsing of a command line. */
#include <stdlib.h>
#include <string.h>

#include "cli/help.h"
#include "level/scenario.h"
#include "view/language.h"

static const char DEFAULT_LEVEL[] = "dungeon";

typedef enum shared_id {
    SET,
    VERSUS,
    TICKS,
    TICK,
    LEVEL,
    GUARD,
    HERO,
    SCALE,
    UP,
    TEXTURES,
    LANG,
    HELP,
    VERSION,
    SHARED_OPTIONS
} shared_id_t;

// clang-format off
static const struct {
    unsigned group; /* 0 for every command */
    option_spec_t option;
} SHARED[SHARED_OPTIONS] = {
    [SET]     = {TAKES_SET,    {"set", 0, "NAME=VALUE", TR_LATER("change a parameter; can be repeated")}},
    [VERSUS]  = {TAKES_VERSUS, {"versus", 0, "NAME=VALUE",
                                TR_LATER("add a second run, B, with this changed; can be repeated")}},
    [TICKS]   = {TAKES_TICKS,  {"ticks", 0, "A:B", TR_LATER("an inclusive range; by default the whole run")}},
    [TICK]    = {TAKES_TICK,   {"tick", 0, "N", TR_LATER("go to this tick")}},
    [LEVEL]   = {TAKES_LEVEL,  {"level", 0, "FILE",
                                TR_LATER("run the recording's input on this level as it is now")}},
    [GUARD]   = {TAKES_GUARD,  {"guard", 0, "NAME", TR_LATER("whose tree to show; by default the most alert")}},
    [HERO]    = {TAKES_IMPORT, {"hero", 0, "X,Y,Z", TR_LATER("where the hero starts")}},
    [SCALE]   = {TAKES_IMPORT, {"scale", 0, "S", TR_LATER("scale a bare mesh or map: 0.01 for centimetres")}},
    [UP]      = {TAKES_IMPORT, {"up", 0, "y|z", TR_LATER("the axis that is up in a bare mesh")}},
    [TEXTURES] = {TAKES_IMPORT, {"textures", 0, "DIR", TR_LATER("a folder of images for a bare Quake map")}},
    [LANG]    = {0,            {"lang", 0, "en|ko", TR_LATER("the language; by default the environment's")}},
    [HELP]    = {0,            {"help", 'h', NULL, TR_LATER("print this help")}},
    [VERSION] = {0,            {"version", 0, NULL, TR_LATER("print the version")}},
};
// clang-format on

typedef struct option_parser {
    const cli_command_t *command;
    option_table_t options;
    sc_setting *settings, *versus; /* each has room for every argument */
    given_option_t *given;
    cli_request_t request;
    bool answered; /* by --help or --version */
} option_parser_t;

option_table_t cli_options_of(const cli_command_t *command) {
    option_table_t table = {.command = command->name};
    for (size_t i = 0; i < command->option_count; i++) {
        table.rows[table.count++] = &command->options[i];
    }
    for (size_t i = 0; i < SHARED_OPTIONS; i++) {
        if ((command->shared & SHARED[i].group) == SHARED[i].group) {
            table.rows[table.count++] = &SHARED[i].option;
        }
    }
    return table;
}

static sc_result add_setting(const char *option, const char *text, sc_setting *room,
                             setting_list_t *list, sc_error *error) {
    const sc_result result = sc_setting_parse(text, &room[list->count], error);
    *list = (setting_list_t){room, list->count + 1};
    return result == SC_OK ? SC_OK : SC_FAIL(error, result, "%s: %s", option, error->message);
}

static sc_result choose_language(const char *name, sc_error *error) {
    language_t chosen = language_in_use();
    const sc_result result = language_parse(name, &chosen, error);
    language_use(chosen);
    return result;
}

void cli_choose_language(int argc, char **argv) {
    language_use(language_from_environment());
    const char *name = options_peek(&SHARED[LANG].option, argc, argv);
    if (name) {
        choose_language(name, NULL);
    }
}

static sc_result take_shared(option_parser_t *parser, shared_id_t id, const char *value,
                             sc_error *error) {
    cli_request_t *request = &parser->request;
    const char **const as_typed[SHARED_OPTIONS] = {
        [LEVEL] = &request->level, [GUARD] = &request->guard, [HERO] = &request->hero,
        [SCALE] = &request->scale, [UP] = &request->up,       [TEXTURES] = &request->textures,
    };
    switch (id) {
    case SET:
        return add_setting("--set", value, parser->settings, &request->settings, error);
    case VERSUS:
        return add_setting("--versus", value, parser->versus, &request->versus, error);
    case TICKS:
        return option_parse_ticks(value, &request->first, &request->last, error);
    case TICK:
        return option_parse_count("--tick", value, 0, SC_MAX_TICKS, &request->tick, error);
    case LANG:
        return choose_language(value, error);
    case HELP:
        help_with_command(parser->command);
        parser->answered = true;
        return SC_OK;
    case VERSION:
        puts("sconce " SC_VERSION);
        parser->answered = true;
        return SC_OK;
    default:
        *as_typed[id] = value;
        return SC_OK;
    }
}

static sc_result take_option(void *context, size_t index, const char *value, sc_error *error) {
    option_parser_t *parser = context;
    if (parser->answered) {
        return SC_OK;
    }
    if (index < parser->command->option_count) {
        parser->request.own[index] = value;
        parser->given[parser->request.given_count++] = (given_option_t){index, value};
        return SC_OK;
    }
    shared_id_t id = SET;
    while (&SHARED[id].option != parser->options.rows[index]) {
        id++;
    }
    return take_shared(parser, id, value, error);
}

static int parse_and_run(option_parser_t *parser, int argc, char **argv) {
    sc_error error;
    int operands = 0;
    const sc_result result =
        options_parse(&parser->options, argc, argv, take_option, parser, &operands, &error);
    if (parser->answered) {
        return STATUS_OK;
    }
    if (result != SC_OK) {
        return cli_fail(&error);
    }
    cli_request_t *request = &parser->request;
    request->files = argv + operands;
    request->file_count = argc - operands;
    request->file = request->file_count > 0 ? request->files[0] : DEFAULT_LEVEL;
    if (request->file_count > 1 && !(parser->command->shared & TAKES_FILES)) {
        cli_warn("%s takes one FILE, but got \"%s\" and \"%s\"; the command goes first, and a name "
                 "with spaces needs quotes",
                 parser->command->name, request->files[0], request->files[1]);
        return STATUS_TROUBLE;
    }
    return parser->command->main(request);
}

/* No command line has more options than this, even with its switches run together. */
static size_t letter_count(int argc, char **argv) {
    size_t count = 1;
    for (int i = 0; i < argc; i++) {
        count += strlen(argv[i]);
    }
    return count;
}

int cli_run(const cli_command_t *command, int argc, char **argv) {
    sc_setting *room = calloc(2 * (size_t)argc + 1, sizeof *room);
    given_option_t *given = calloc(letter_count(argc, argv), sizeof *given);
    if (!room || !given) {
        free(room);
        free(given);
        cli_warn("out of memory");
        return STATUS_TROUBLE;
    }
    option_parser_t parser = {.command = command,
                              .options = cli_options_of(command),
                              .settings = room,
                              .versus = room + argc,
                              .given = given,
                              .request = {.given = given, .last = NO_TICK, .tick = NO_TICK}};
    const int status = parse_and_run(&parser, argc, argv);
    free(room);
    free(given);
    return status;
}
