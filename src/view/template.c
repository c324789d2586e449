#include "view/template.h"

#include <string.h>

#include "level/grid/wall.h"
#include "level/level.h"
#include "view/language.h"

/* How a number is worded: with decimals and a unit, or as one of a list of names. */
typedef struct number_format {
    const char *key;
    int decimals;
    bool trimmed; /* of zeroes at the end */
    const char *format;
    const char *const *names;
} number_format_t;

static const char *const NOISES[] = {TR_LATER("a footstep"), TR_LATER("a landing"),
                                     TR_LATER("a noise"), TR_LATER("a stone")};
static const char *const RESPONSES[] = {TR_LATER("waits where it is"),
                                        TR_LATER("goes on to its next point"),
                                        TR_LATER("stops to look round"), TR_LATER("is falling")};
static const char *const CLIMB_ENDS[] = {TR_LATER("it stepped off at the top"),
                                         TR_LATER("it stepped off at the bottom"),
                                         TR_LATER("it let go"), TR_LATER("it is out of reach")};

static const number_format_t NUMBER_FORMATS[] = {
    {"m", 2, false, "%s m", NULL},
    {"m/s", 1, false, "%s m/s", NULL},
    {"deg", 1, true, "%s°", NULL},
    {"s", 2, false, TR_LATER("%s s"), NULL},
    {"ticks", 0, false, TR_LATER("%s ticks"), NULL},
    {"whole", 0, false, "%s", NULL},
    {"fixed", 2, false, "%s", NULL},
    {"number", 2, true, "%s", NULL},
    {"zone", .names = SC_ZONE_NAMES},
    {"mode", .names = SC_GUARD_MODE_NAMES},
    {"motion", .names = SC_MOTION_NAMES},
    {"noise", .names = NOISES},
    {"response", .names = RESPONSES},
    {"climb_end", .names = CLIMB_ENDS},
};

const char *actor_name(const tick_view_t *tick_view, int32_t actor) {
    return actor == SC_HERO ? tr("the hero") : sc_actor_name(tick_view->game->level, actor);
}

static short_string_t solid_name(const tick_view_t *tick_view, int32_t index, sc_vec3 at) {
    static const char *const BY_LINE[SC_SOLID_KINDS] = {
        [SC_SOLID_BOX] = TR_LATER("the box at line %s"),
        [SC_SOLID_RAMP] = TR_LATER("the ramp at line %s"),
        [SC_SOLID_STAIRS] = TR_LATER("the stairs at line %s"),
        [SC_SOLID_TRIANGLES] = TR_LATER("the triangles at line %s"),
        [SC_SOLID_MESH] = TR_LATER("the mesh at line %s"),
        [SC_SOLID_GRID] = TR_LATER("the grid at line %s")};
    if (index != SC_NO_SOLID && (uint32_t)index >= tick_view->level->desc.solid_count) {
        return short_string_of(tr("solid %d, which the game added"), index);
    }
    const sc_solid_desc *solid =
        index == SC_NO_SOLID ? NULL : &tick_view->level->desc.solids[index];
    grid_cell_t cell;
    if (solid && solid->kind == SC_SOLID_GRID && grid_find_wall(tick_view->level, at, &cell)) {
        return short_string_of(tr("the wall at row %d, column %d"), cell.row + 1, cell.column + 1);
    }
    if (solid && solid->name) {
        return solid->line > 0 ? short_string_of(tr("\"%s\" (line %u)"), solid->name, solid->line)
                               : short_string_of("\"%s\"", solid->name);
    }
    if (solid && solid->line > 0) {
        return short_string_around(tr(BY_LINE[solid->kind]),
                                   short_string_of("%u", solid->line).text);
    }
    return short_string_of("%s", tr("the level"));
}

static const sc_trigger *trigger_of(const tick_view_t *tick_view, float index) {
    const sc_baked_level *level = tick_view->game->level;
    return &level->triggers[level->first_named_trigger + (uint32_t)index];
}

static short_string_t trigger_name(const sc_trigger *trigger) {
    return trigger->desc.name ? short_string_of("\"%s\"", trigger->desc.name)
                              : short_string_of(tr("the trigger at line %u"), trigger->desc.line);
}

static float number_named(const char *name, const sc_reason *numbers) {
    if (name[0] == '-') {
        return -number_named(name + 1, numbers);
    }
    if (name[0] >= '0' && name[0] <= '2') {
        return numbers->more[name[0] - '0'];
    }
    return strcmp(name, "limit") == 0 ? numbers->limit : numbers->value;
}

/* Two numbers that were compared, and differ, must not read the same. */
static int decimals_to_tell_apart(float value, float limit, int decimals) {
    enum {
        MAX_DECIMALS = 4
    };
    for (int tried = decimals; decimals > 0 && limit != 0 && tried <= MAX_DECIMALS; tried++) {
        if (strcmp(short_string_of("%.*f", tried, (double)value).text,
                   short_string_of("%.*f", tried, (double)limit).text) != 0) {
            return tried;
        }
    }
    return decimals;
}

static short_string_t format_number(const char *name, const number_format_t *format,
                                    const sc_reason *numbers) {
    const float number = number_named(name, numbers);
    if (format->names) {
        return short_string_of("%s", tr(format->names[(int32_t)number]));
    }
    if (strcmp(format->key, "ticks") == 0 && number == 1) {
        return short_string_of("%s", tr("1 tick"));
    }
    int decimals = format->decimals;
    if (name[0] == 'v' || name[0] == 'l') {
        decimals = decimals_to_tell_apart(numbers->value, numbers->limit, decimals);
    } else if (strcmp(format->key, "deg") == 0) {
        decimals = decimals_to_tell_apart(fabsf(numbers->more[0]), numbers->more[1], decimals);
    }
    short_string_t digits = short_string_of("%.*f", decimals, (double)number);
    while (format->trimmed && strchr(digits.text, '.') &&
           strchr("0.", digits.text[strlen(digits.text) - 1])) {
        digits.text[strlen(digits.text) - 1] = '\0';
    }
    return short_string_around(tr(format->format), digits.text);
}

static short_string_t field_value_text(const tick_view_t *tick_view, sc_field field, double value) {
    const sc_field_info *info = sc_field_describe(field);
    if (info->kind == SC_FIELD_SOLID) {
        const char *name = sc_solid_name(&tick_view->level->desc, (int32_t)value);
        return *name ? short_string_of("%s", name)
                     : solid_name(tick_view, (int32_t)value, tick_view->game->heroes[0].mover.foot);
    }
    return info->kind == SC_FIELD_NAME ? short_string_of("%s", info->names[(uint32_t)value])
                                       : short_string_of("%g", round(value * 1000) / 1000 + 0.0);
}

/* A comparison that failed: "flag.key is 0 (it needs == 1)". */
static short_string_t clause_text(const tick_view_t *tick_view, const sc_clause *clause,
                                  float value) {
    const sc_field_info *info = sc_field_describe(clause->field);
    const sc_field_text name = sc_field_name(clause->field, &tick_view->level->scope);
    if (info->kind == SC_FIELD_SET) {
        return short_string_of(clause->op == SC_EQ ? tr("%s has no %s") : tr("%s has %s"),
                               name.text, info->names[(uint32_t)clause->value]);
    }
    return short_string_of(tr("%s is %s (it needs %s %s)"), name.text,
                           field_value_text(tick_view, clause->field, (double)value).text,
                           SC_OPERATOR_NAMES[clause->op],
                           field_value_text(tick_view, clause->field, clause->value).text);
}

static short_string_t fill_blank(const char *blank, const tick_view_t *tick_view,
                                 const sc_reason *numbers) {
    char name[8] = "";
    char key[16] = "";
    sscanf(blank, "{%7[^ }] %15[^}]", name, key);
    for (size_t i = 0; i < COUNT_OF(NUMBER_FORMATS); i++) {
        if (strcmp(key, NUMBER_FORMATS[i].key) == 0) {
            return format_number(name, &NUMBER_FORMATS[i], numbers);
        }
    }
    if (strcmp(name, "solid") == 0) {
        return solid_name(tick_view, numbers->solid, numbers->at);
    }
    if (strcmp(key, "solid") == 0) {
        return solid_name(tick_view, (int32_t)number_named(name, numbers), numbers->at);
    }
    if (strcmp(name, "while") == 0) {
        const sc_baked_level *level = tick_view->game->level;
        const sc_track *track = &level->tracks[level->body_of_solid[numbers->solid]];
        const sc_condition *condition =
            numbers->code == SC_SOLID_ABSENT ? track->present_while : track->moves_while;
        return clause_text(tick_view, &condition->clauses[(uint32_t)numbers->more[0]],
                           numbers->value);
    }
    if (strcmp(key, "trigger") == 0) {
        return trigger_name(trigger_of(tick_view, number_named(name, numbers)));
    }
    if (strcmp(name, "refusal") == 0) {
        const sc_condition *condition = trigger_of(tick_view, numbers->more[0])->condition;
        return clause_text(tick_view, &condition->clauses[(uint32_t)numbers->more[1]],
                           numbers->value);
    }
    if (strcmp(name, "hero") == 0) {
        return short_string_of(
            "%s", actor_name(tick_view, numbers->other == SC_NO_ACTOR ? SC_HERO : numbers->other));
    }
    const bool is_other = strcmp(key, "actor") == 0;
    return short_string_of(
        "%s",
        actor_name(tick_view, is_other ? (int32_t)number_named(name, numbers) : numbers->actor));
}

short_string_t template_fill(const char *english, const tick_view_t *tick_view,
                             const sc_reason *numbers) {
    short_string_t sentence = {""};
    const char *rest = tr(english);
    for (const char *blank = strchr(rest, '{'); blank; blank = strchr(rest, '{')) {
        short_string_add(&sentence, "%.*s%s", (int)(blank - rest), rest,
                         fill_blank(blank, tick_view, numbers).text);
        rest = strchr(blank, '}') + 1;
    }
    short_string_add(&sentence, "%s", rest);
    return sentence;
}

short_string_t template_fill_about(const char *english, const tick_view_t *tick_view,
                                   const sc_reason *numbers) {
    const short_string_t sentence = template_fill(english, tick_view, numbers);
    const bool is_clear =
        numbers->actor >= 0 || tick_view->game->header->hero_count == 1 || strstr(english, "{who}");
    return is_clear
               ? sentence
               : short_string_of("%s: %s", sc_actor_name(tick_view->game->level, numbers->actor),
                                 sentence.text);
}
