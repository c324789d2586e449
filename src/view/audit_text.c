#include "view/audit_text.h"

#include <stdlib.h>

#include "view/explain.h"

enum {
    MINUTE = 60,
    HOUR = 60 * MINUTE
};

static const float SHORT_EDGE = 0.5f; /* metres: one place says where a shorter one is */

static const char *const ABILITY_NAMES[ABILITIES] = {
    [ABILITY_JUMP] = TR_LATER("jumping"),       [ABILITY_LATE_JUMP] = TR_LATER("late jumps"),
    [ABILITY_AIR_JUMP] = TR_LATER("air jumps"), [ABILITY_DASH] = TR_LATER("dashing"),
    [ABILITY_CROUCH] = TR_LATER("crouching"),   [ABILITY_CLIMB] = TR_LATER("ladders"),
    [ABILITY_FLIGHT] = TR_LATER("flight"),      [ABILITY_USE] = TR_LATER("the use button"),
    [ABILITY_ATTACK] = TR_LATER("the sword"),   [ABILITY_THROW] = TR_LATER("thrown stones"),
    [ABILITY_LIGHT] = TR_LATER("the lantern"),
};

short_string_t abilities_text(ability_set_t abilities) {
    short_string_t text = short_string_of("%s", tr("walking"));
    for (uint32_t i = 0; i < ABILITIES; i++) {
        if (abilities & ABILITY_BIT(i)) {
            short_string_add(&text, ", %s", tr(ABILITY_NAMES[i]));
        }
    }
    return text;
}

short_string_t play_time_text(uint64_t ticks) {
    const double seconds = (double)ticks / SC_TICK_RATE;
    if (seconds >= 2 * HOUR) {
        return short_string_of(tr("%.0f hours"), seconds / HOUR);
    }
    return seconds >= 2 * MINUTE ? short_string_of(tr("%.0f minutes"), seconds / MINUTE)
                                 : short_string_of(tr("%.1f s"), seconds);
}

double to_tenths(double metres) {
    return round(metres * 10) / 10 + 0.0;
}

static short_string_t place_text(const level_t *level, sc_vec3 place) {
    const sc_point at = sc_world_point(level->desc.world, place);
    return short_string_of("[%.1f, %.1f, %.1f]", to_tenths(at.x), to_tenths(at.y), to_tenths(at.z));
}

short_string_t audit_check_name(const audit_check_t *check, const level_t *level) {
    if (check->text && check->subject != AUDIT_GOAL) {
        short_string_t name = short_string_of(
            "%s: %s", check->should_happen ? "possible" : "impossible", check->text);
        if (check->without) {
            short_string_add(&name, ", without: %s", check->without);
        }
        return name;
    }
    if (check->subject == AUDIT_LANTERN) {
        return short_string_of(tr("the lantern at %s can be reached"),
                               place_text(level, level->desc.lanterns[check->index]).text);
    }
    if (check->subject != AUDIT_TRIGGER) {
        return short_string_of("%s", check->subject == AUDIT_GOAL ? tr("the goal can be reached")
                                                                  : tr("there is no trap"));
    }
    const sc_trigger_desc *trigger = &level->desc.triggers[check->index];
    return trigger->name ? short_string_of(tr("the trigger %s can be set off"), trigger->name)
                         : short_string_of(tr("the trigger at %s can be set off"),
                                           place_text(level, trigger->at).text);
}

short_string_t audit_not_found_text(audit_end_t end, uint64_t ticks) {
    const short_string_t time = play_time_text(ticks);
    if (end == AUDIT_CANCELLED && ticks == 0) {
        return short_string_of("%s", tr("Undecided: it was interrupted before this search began."));
    }
    if (end == AUDIT_OUT_OF_TICKS) {
        return short_string_of(tr("Undecided: the budget ran out after %s of play. Raise --budget, "
                                  "or try larger cells with --cell."),
                               time.text);
    }
    if (end == AUDIT_OUT_OF_MEMORY) {
        return short_string_of(tr("Undecided: memory ran out after %s of play. Raise --memory, or "
                                  "try larger cells with --cell."),
                               time.text);
    }
    return short_string_of(end == AUDIT_CANCELLED
                               ? tr("Undecided: it was interrupted after %s of play.")
                               : tr("Not found in %s of play; no cell was left to try."),
                           time.text);
}

short_string_t audit_check_outcome(const audit_check_t *check, const audit_report_t *report) {
    if (check->lacks_goal && check->end == AUDIT_EXHAUSTED) {
        return short_string_of(
            "%s",
            tr("Undecided: the goal was not reached, so traps cannot be told from the rest."));
    }
    if (!check->found) {
        return audit_not_found_text(check->end, check->ticks);
    }
    if (check->subject == AUDIT_TRAPS) {
        return short_string_of(tr("Traps found: %u."), report->trap_count);
    }
    const route_t *route = &check->run.route;
    return short_string_of(tr("Found at tick %u (%s), by %s."), route->ticks.count,
                           play_time_text(route->ticks.count).text,
                           abilities_text(route->abilities).text);
}

static bool lacks_guards_throughout(const audit_report_t *report) {
    bool lacks = report->left_out_guards;
    for (uint32_t i = 0; i < report->check_count; i++) {
        lacks &= !report->checks[i].has_guards;
    }
    return lacks;
}

short_string_t audit_run_outcome(const audit_check_t *check, const audit_report_t *report,
                                 const level_t *level) {
    short_string_t text = audit_check_outcome(check, report);
    if (check->run.exists && !check->run.has_guards && level->desc.guard_count > 0 &&
        !lacks_guards_throughout(report)) {
        short_string_add(&text, " %s", tr("The guards were left out."));
    }
    return text;
}

short_string_t audit_approach_text(const audit_check_t *check, const level_t *level,
                                   const sc_game_state *game) {
    const audit_approach_t *approach = &check->approach;
    const short_string_t place = place_text(level, approach->at);
    short_string_t text = approach->distance > 0
                              ? short_string_of(tr("The nearest approach was at %s, %.2f m away."),
                                                place.text, (double)approach->distance)
                              : short_string_of(tr("The nearest approach was at %s."), place.text);
    if (approach->has_reason) {
        sc_game_state viewed = *game;
        const tick_view_t tick_view = {level, .game = &viewed};
        short_string_add(&text, " %s", explain_reason(&tick_view, &approach->reason).text);
    }
    return text;
}

short_string_t audit_trap_text(const audit_trap_t *trap, const audit_report_t *report,
                               const level_t *level) {
    return short_string_of(
        report->has_goal
            ? tr("Trap at %s: no way to the goal was found in %s of play; cells in it: %u.")
            : tr("Trap at %s: no way back to the start was found in %s of play; cells in it: %u."),
        place_text(level, trap->at).text, play_time_text(trap->ticks).text, trap->cell_count);
}

short_string_t audit_fall_text(const audit_fall_t *fall, const level_t *level) {
    const short_string_t low = place_text(level, fall->bounds.low);
    const short_string_t high = place_text(level, fall->bounds.high);
    const short_string_t side =
        short_string_of("%c%c", fall->outward.x + fall->outward.z > 0 ? '+' : '-',
                        fall->outward.x != 0 ? 'x' : 'z');
    if (fall->needs & ABILITY_BIT(ABILITY_FLIGHT)) {
        return short_string_of(tr("The hero can fly out of the level, as from %s."),
                               place_text(level, fall->at).text);
    }
    if (vec_distance(fall->bounds.low, fall->bounds.high) < SHORT_EDGE) {
        const short_string_t place = place_text(level, fall->at);
        return fall->needs
                   ? short_string_of(tr("The hero can jump out of the level at %s."), place.text)
                   : short_string_of(tr("The hero can walk off toward %s at %s."), side.text,
                                     place.text);
    }
    return fall->needs ? short_string_of(tr("The hero can jump out of the level, from %s to %s."),
                                         low.text, high.text)
                       : short_string_of(tr("The hero can walk off toward %s, from %s to %s."),
                                         side.text, low.text, high.text);
}

char *audit_play_command(const audit_run_t *run, const char *folder) {
    char *path = NULL;
    if (asprintf(&path, "%s%s/%s", folder[0] == '-' ? "./" : "", folder, run->recording) < 0) {
        return NULL;
    }
    char *command = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&command, &size);
    if (out) {
        fputs("sconce play ", out);
        text_put_shell(out, path);
    }
    free(path);
    if (!out || fclose(out) != 0) {
        free(command);
        return NULL;
    }
    return command;
}

static audit_caption_t check_caption(const audit_check_t *check, const audit_report_t *report,
                                     const level_t *level, const sc_game_state *game) {
    const short_string_t name = audit_check_name(check, level);
    audit_caption_t caption = {name, short_string_of(tr("Check: %s (%s). %s"), name.text,
                                                     audit_verdict_text(check),
                                                     audit_check_outcome(check, report).text)};
    if (!check->found) {
        caption.title = short_string_of("%s", tr("the nearest approach"));
        short_string_add(&caption.note, " %s", audit_approach_text(check, level, game).text);
    } else if (check->subject == AUDIT_CONDITION) {
        caption.title = check->without ? short_string_of(tr("a way to %s, without %s"), check->text,
                                                         check->without)
                                       : short_string_of(tr("a way to %s"), check->text);
    }
    return caption;
}

audit_caption_t audit_run_caption(const audit_report_t *report, uint32_t index,
                                  const level_t *level, const sc_game_state *game) {
    if (index < report->check_count) {
        return check_caption(&report->checks[index], report, level, game);
    }
    index -= report->check_count;
    if (index < report->trap_count) {
        return (audit_caption_t){short_string_of("%s", tr("a way into a trap")),
                                 audit_trap_text(&report->traps[index], report, level)};
    }
    return (audit_caption_t){short_string_of("%s", tr("a fall out of the level")),
                             audit_fall_text(&report->falls[index - report->trap_count], level)};
}

short_string_t audit_trap_count_text(const audit_report_t *report) {
    const bool is_decided = !report->lacks_goal && !audit_is_cut_short(report->traps_end);
    return is_decided || report->trap_count > 0
               ? short_string_of(tr("traps: %u"), report->trap_count)
               : short_string_of("%s", tr("traps: undecided"));
}

short_string_t audit_summary(const audit_report_t *report) {
    const short_string_t time = play_time_text(report->ticks);
    const unsigned long long ticks = report->ticks;
    const unsigned long long seed = report->seed;
    return report->end == AUDIT_SETTLED
               ? short_string_of(tr("Searched %s of play (%llu ticks), with seed %llu."), time.text,
                                 ticks, seed)
               : short_string_of(
                     report->cell_count == 1
                         ? tr("Reached %u cell of %g m in %s of play (%llu ticks), with seed %llu.")
                         : tr("Reached %u cells of %g m in %s of play (%llu ticks), with seed "
                              "%llu."),
                     report->cell_count, (double)report->cell, time.text, ticks, seed);
}

short_string_t audit_subtitle(const audit_report_t *report) {
    short_string_t text = short_string_of("%s ", audit_summary(report).text);
    short_string_add(&text, tr("It tried %s."), abilities_text(report->abilities).text);
    if (lacks_guards_throughout(report)) {
        short_string_add(&text, " %s", tr("The guards were left out."));
    }
    return text;
}

const char *audit_caveat(const audit_report_t *report) {
    return audit_is_whole(report) ? "" : tr("It was cut short, so more may be in reach.");
}

const char *audit_verdict_text(const audit_check_t *check) {
    return audit_passes(check)       ? tr("passes")
           : audit_is_decided(check) ? tr("fails")
                                     : tr("undecided");
}

const char *no_guards_text(const level_t *level) {
    return level->desc.guard_count > 0 ? tr("The guards were left out of this run.")
                                       : tr("This level has no guards.");
}
