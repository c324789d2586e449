/* The options that commands share, and the parsing of a command line. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "base/name_lookup.h"
#include "cli/help.h"
#include "level/scenario.h"
#include "view/language.h"
#include "view/text.h"

static const char DEFAULT_LEVEL[] = "dungeon";

enum {
    FIRST_LONG_CODE = 256 /* what getopt_long gives for the first option; the rest follow */
};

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
    LANG,
    HELP,
    VERSION,
    SHARED_OPTIONS
} shared_id_t;

// clang-format off
static const struct {
    unsigned group; /* 0 for every command */
    cli_option_t option;
} SHARED[SHARED_OPTIONS] = {
    [SET]     = {TAKES_SET,    {"set", 0, "NAME=VALUE", "change a parameter; can be repeated"}},
    [VERSUS]  = {TAKES_VERSUS, {"versus", 0, "NAME=VALUE",
                                "add a second run, B, with this changed; can be repeated"}},
    [TICKS]   = {TAKES_TICKS,  {"ticks", 0, "A:B", "an inclusive range; by default the whole run"}},
    [TICK]    = {TAKES_TICK,   {"tick", 0, "N", "go to this tick"}},
    [LEVEL]   = {TAKES_LEVEL,  {"level", 0, "FILE",
                                "run the recording's input on this level as it is now"}},
    [GUARD]   = {TAKES_GUARD,  {"guard", 0, "NAME", "whose tree to show; by default the most alert"}},
    [HERO]    = {TAKES_IMPORT, {"hero", 0, "X,Y,Z", "where the hero starts"}},
    [SCALE]   = {TAKES_IMPORT, {"scale", 0, "S", "scale a bare mesh or map: 0.01 for centimetres"}},
    [UP]      = {TAKES_IMPORT, {"up", 0, "y|z", "the axis that is up in a bare mesh"}},
    [LANG]    = {0,            {"lang", 0, "en|ko", "the language; by default the environment's"}},
    [HELP]    = {0,            {"help", 'h', NULL, "print this help"}},
    [VERSION] = {0,            {"version", 0, NULL, "print the version"}},
};
// clang-format on

typedef struct option_parser {
    const cli_command_t *command;
    const cli_option_t *options[MAX_OPTIONS];
    size_t option_count;
    sc_setting *settings, *versus; /* each has room for every argument */
    cli_request_t request;
    bool answered; /* by --help or --version */
} option_parser_t;

size_t list_options(const cli_command_t *command, const cli_option_t *options[MAX_OPTIONS]) {
    size_t count = 0;
    for (size_t i = 0; i < command->option_count; i++) {
        options[count++] = &command->options[i];
    }
    for (size_t i = 0; i < SHARED_OPTIONS; i++) {
        if ((command->shared & SHARED[i].group) == SHARED[i].group) {
            options[count++] = &SHARED[i].option;
        }
    }
    return count;
}

sc_result cli_parse_count(const char *option, const char *text, int32_t low, int32_t high,
                          int32_t *count, sc_error *error) {
    char *end = NULL;
    const long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < low || value > high) {
        return SC_FAIL(error, SC_OUT_OF_RANGE,
                       "%s: \"%.80s\" will not do; give a whole number from %d to %d", option, text,
                       low, high);
    }
    *count = (int32_t)value;
    return SC_OK;
}

/* A:B, where either may be left out, or one tick. */
static sc_result parse_ticks(const char *text, cli_request_t *request, sc_error *error) {
    const char *colon = strchr(text, ':');
    const short_string_t first = short_string_of("%.*s", (int)strcspn(text, ":"), text);
    const char *last = colon ? colon + 1 : text;
    sc_result result = SC_OK;
    request->first = 0;
    request->last = NO_TICK;
    if (first.text[0] || !colon) {
        result = cli_parse_count("--ticks", first.text, 0, LEVEL_MAX_TICKS, &request->first, error);
    }
    if (result == SC_OK && *last) {
        result = cli_parse_count("--ticks", last, request->first, LEVEL_MAX_TICKS, &request->last,
                                 error);
    }
    return result;
}

static sc_result add_setting(const char *option, const char *text, sc_setting *room,
                             setting_list_t *list, sc_error *error) {
    const sc_result result = sc_setting_parse(text, &room[list->count], error);
    *list = (setting_list_t){room, list->count + 1};
    return result == SC_OK ? SC_OK : SC_FAIL(error, result, "%s: %s", option, error->message);
}

static sc_result choose_language(const char *name, sc_error *error) {
    language_t chosen = LANGUAGE_ENGLISH;
    const sc_result result = language_parse(name, &chosen, error);
    language_use(chosen);
    return result;
}

static sc_result take_shared(option_parser_t *parser, shared_id_t id, const char *value,
                             sc_error *error) {
    cli_request_t *request = &parser->request;
    const char **const as_typed[SHARED_OPTIONS] = {
        [LEVEL] = &request->level, [GUARD] = &request->guard, [HERO] = &request->hero,
        [SCALE] = &request->scale, [UP] = &request->up,
    };
    switch (id) {
    case SET:
        return add_setting("--set", value, parser->settings, &request->settings, error);
    case VERSUS:
        return add_setting("--versus", value, parser->versus, &request->versus, error);
    case TICKS:
        return parse_ticks(value, request, error);
    case TICK:
        return cli_parse_count("--tick", value, 0, LEVEL_MAX_TICKS, &request->tick, error);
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

static sc_result take_option(option_parser_t *parser, size_t index, const char *value,
                             sc_error *error) {
    if (index < parser->command->option_count) {
        parser->request.own[index] = value;
        return SC_OK;
    }
    shared_id_t id = SET;
    while (&SHARED[id].option != parser->options[index]) {
        id++;
    }
    return take_shared(parser, id, value, error);
}

/* The option that getopt_long means by a code, or the count if there is none. */
static size_t index_of(const option_parser_t *parser, int code) {
    size_t i = 0;
    while (i < parser->option_count && code != FIRST_LONG_CODE + (int)i &&
           (!code || code != parser->options[i]->letter)) {
        i++;
    }
    return i;
}

static sc_result reject_option(const option_parser_t *parser, const char *argument,
                               sc_error *error) {
    const size_t index = index_of(parser, optopt);
    if (index < parser->option_count) {
        const cli_option_t *option = parser->options[index];
        return option->value ? SC_FAIL(error, SC_BAD_ARGUMENT, "--%s needs a value: --%s %s",
                                       option->name, option->name, option->value)
                             : SC_FAIL(error, SC_BAD_ARGUMENT, "--%s takes no value", option->name);
    }
    const short_string_t typed =
        optopt ? short_string_of("-%c", optopt)
               : short_string_of("%.*s", (int)strcspn(argument, "="), argument);
    sc_suggestion suggestion = {.typed = typed.text};
    for (size_t i = 0; i < parser->option_count; i++) {
        sc_suggest(&suggestion, short_string_of("--%s", parser->options[i]->name).text);
    }
    return sc_unknown_name(&suggestion, short_string_of("%s option", parser->command->name).text,
                           error);
}

static sc_result take_options(option_parser_t *parser, int argc, char **argv, sc_error *error) {
    struct option names[MAX_OPTIONS + 1] = {{0}};
    short_string_t letters = {":"};
    for (size_t i = 0; i < parser->option_count; i++) {
        const cli_option_t *option = parser->options[i];
        names[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                   NULL, FIRST_LONG_CODE + (int)i};
        if (option->letter) {
            short_string_add(&letters, "%c%s", option->letter, option->value ? ":" : "");
        }
    }
    sc_result result = SC_OK;
    while (result == SC_OK && !parser->answered) {
        const int code = getopt_long(argc, argv, letters.text, names, NULL);
        if (code == -1) {
            break;
        }
        const size_t index = index_of(parser, code);
        result = index < parser->option_count
                     ? take_option(parser, index, optarg ? optarg : "", error)
                     : reject_option(parser, argv[optind - 1], error);
    }
    return result;
}

static int parse_and_run(option_parser_t *parser, int argc, char **argv) {
    sc_error error;
    if (take_options(parser, argc, argv, &error) != SC_OK) {
        return cli_fail(&error);
    }
    if (parser->answered) {
        return STATUS_OK;
    }
    cli_request_t *request = &parser->request;
    request->files = argv + optind;
    request->file_count = argc - optind;
    request->file = request->file_count > 0 ? request->files[0] : DEFAULT_LEVEL;
    if (request->file_count > 1 && !(parser->command->shared & TAKES_FILES)) {
        cli_warn("%s takes one FILE, but got \"%s\" and \"%s\"; the command goes first, and a name "
                 "with spaces needs quotes",
                 parser->command->name, request->files[0], request->files[1]);
        return STATUS_TROUBLE;
    }
    return parser->command->main(request);
}

int cli_run(const cli_command_t *command, int argc, char **argv) {
    sc_setting *room = calloc(2 * (size_t)argc + 1, sizeof *room);
    if (!room) {
        cli_warn("out of memory");
        return STATUS_TROUBLE;
    }
    option_parser_t parser = {.command = command,
                              .settings = room,
                              .versus = room + argc,
                              .request = {.last = NO_TICK, .tick = NO_TICK}};
    parser.option_count = list_options(command, parser.options);
    language_use(language_from_environment());
    const int status = parse_and_run(&parser, argc, argv);
    free(room);
    return status;
}
