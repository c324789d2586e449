/* The HTML player: a page that plays a folder's frames, whichever job drew them. It carries the
 * run's reasons, its expectations and its recording. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#include "base/error.h"
#include "base/hash.h"
#include "export/job_internal.h"
#include "level/level_write.h"
#include "platform/file.h"
#include "replay/compare.h"
#include "replay/record.h"
#include "scene/hud/hud.h"
#include "view/explain.h"
#include "view/language.h"
#include "view/reason_filter.h"
#include "view/verdict.h"

static const unsigned char PAGE[] = {
#include "export/html_player.html.inc"
};

enum {
    MAX_EVENTS = 20000,

    /* Events and the recording go beyond the frames, for frames that are copied in later: by this
     * many ticks, shared among the hero and the guards, who are what it costs to simulate them. */
    EVENT_MARGIN = 20000
};

/* The ticks that have a frame in the folder. */
typedef struct frame_set {
    uint8_t *bits;
    int32_t first, last, count;
} frame_set_t;

struct html_player {
    frame_set_t frames;
    recording_t recording;
    char *file; /* the recording, written out */
    size_t file_size;
    verdict_t *verdicts;
    reason_filter_t *filters[REPLAY_SIDES];
};

static const char *const WORDS[][2] = {
    {"play", TR_LATER("Play")},
    {"pause", TR_LATER("Pause")},
    {"back", TR_LATER("Previous frame")},
    {"on", TR_LATER("Next frame")},
    {"earlier", TR_LATER("Previous event")},
    {"later", TR_LATER("Next event")},
    {"speed", TR_LATER("Speed")},
    {"tick", TR_LATER("tick")},
    {"events", TR_LATER("Events")},
    {"expectations", TR_LATER("Expectations")},
    {"passed", TR_LATER("passed")},
    {"failed", TR_LATER("failed")},
    {"download", TR_LATER("Download the recording")},
    {"open", TR_LATER("This opens it at the tick on show:")},
    {"quiet", TR_LATER("Nothing happens in these frames.")},
    {"missing", TR_LATER("This frame is not in the folder.")},
    {"keys", TR_LATER("space plays · ← → step · [ ] go to events")},
};

/* ---- Frames ---------------------------------------------------------------------------------- */

static void mark(frame_set_t *set, int32_t tick) {
    set->bits[tick / CHAR_BIT] |= (uint8_t)(1U << tick % CHAR_BIT);
    set->first = mini(set->first, tick);
    set->last = maxi(set->last, tick);
    set->count++;
}

/* The first tick after `tick` that has a frame, or one past the last. */
static int32_t next_frame(const frame_set_t *set, int32_t tick) {
    do {
        tick++;
    } while (tick <= set->last && !(set->bits[tick / CHAR_BIT] >> tick % CHAR_BIT & 1));
    return tick;
}

static void find_frames(DIR *folder, frame_set_t *set) {
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const int32_t tick = frame_tick_of(entry->d_name);
        if (tick != NO_TICK) {
            mark(set, tick);
        }
    }
}

/* As runs of [first, last, step]. */
static void put_frames(FILE *out, const frame_set_t *set) {
    for (int32_t first = set->first; first <= set->last;) {
        const int32_t step = next_frame(set, first) - first;
        int32_t last = first;
        while (last < set->last && next_frame(set, last) == last + step) {
            last += step;
        }
        fprintf(out, "[%d, %d, %d],", first, last, step);
        first = next_frame(set, last);
    }
}

/* ---- Events and reasons ---------------------------------------------------------------------- */

static void put_entry(FILE *out, const tick_view_t *tick_view, const char *side, int32_t actor,
                      const char *kind, const char *sentence) {
    fprintf(out, "\n[%d, \"%s\", %d, \"%s\", ", tick_view_tick(tick_view), side, actor, kind);
    text_put_json(out, sentence);
    fputs("],", out);
}

static bool is_listed(const sc_event *event) {
    return event->kind != SC_EVENT_FOOTSTEP;
}

static bool explains_an_event(const sc_log *log, const sc_reason *reason) {
    bool has_event = false;
    for (uint32_t i = 0; i < log->event_count; i++) {
        has_event =
            has_event || (is_listed(&log->events[i]) && log->events[i].actor == reason->actor);
    }
    return has_event && reason_severity(reason->code) >= SEVERITY_NOTABLE;
}

/* Each as [tick, side, actor, kind, sentence], where a reason's kind is "why". Returns how many. */
static int32_t put_tick_view(FILE *out, const tick_view_t *tick_view, const char *side,
                             reason_filter_t *filter) {
    const sc_log *log = &tick_view->game->log;
    int32_t count = 0;
    for (uint32_t i = 0; i < log->event_count; i++) {
        const sc_event *event = &log->events[i];
        if (is_listed(event)) {
            put_entry(out, tick_view, side, event->actor, SC_EVENT_NAMES[event->kind],
                      explain_event(tick_view, event).text);
            count++;
        }
    }
    for (uint32_t i = 0; i < log->reason_count; i++) {
        const sc_reason *reason = &log->reasons[i];
        if (reason_filter_passes(filter, tick_view, reason) || explains_an_event(log, reason)) {
            put_entry(out, tick_view, side, reason->actor, "why",
                      explain_reason(tick_view, reason).text);
            count++;
        }
    }
    return count;
}

static int32_t margin_of(const replay_t *replay) {
    return EVENT_MARGIN / (1 + (int32_t)replay_level(replay)->scope.guard_count);
}

/* The expectations are judged on the way. */
static void put_events(FILE *out, export_job_t *job) {
    html_player_t *player = job->player;
    const level_scenario_t *scenario = &player->recording.scenario;
    const int32_t first = player->frames.first - margin_of(job->replay);
    const int32_t last = expectations_last_tick(scenario);
    replay_seek(job->replay, 0);
    for (int32_t tick = 0, count = 0; tick <= last && job_reach(job, tick); tick++) {
        const tick_view_t *a = replay_current(job->replay);
        const tick_view_t *b = replay_current_b(job->replay);
        verdicts_update(player->verdicts, scenario, a);
        if (tick >= first && count < MAX_EVENTS) {
            count += put_tick_view(out, a, b ? "A" : "", player->filters[REPLAY_A]);
            count += b ? put_tick_view(out, b, "B", player->filters[REPLAY_B]) : 0;
        }
    }
}

/* ---- Expectations and the recording ---------------------------------------------------------- */

/* Each as [text, holds, tick or null, sentence]. */
static void put_expectations(FILE *out, const html_player_t *player) {
    const level_scenario_t *scenario = &player->recording.scenario;
    for (uint32_t i = 0; i < scenario->expectation_count; i++) {
        const verdict_t *verdict = &player->verdicts[i];
        const bool holds = expectation_holds(&verdict->status, &scenario->expectations[i]);
        fputs("\n[", out);
        text_put_json(out, expectation_text(&scenario->expectations[i]).text);
        if (holds && !verdict->status.settled) {
            fputs(", true, null, \"\"", out);
        } else {
            fprintf(out, ", %s, %d, ", holds ? "true" : "false", verdict->status.tick);
            text_put_json(out,
                          holds ? short_string_of(tr("true at tick %d"), verdict->status.tick).text
                                : verdict_failure_text(verdict, &scenario->expectations[i]).text);
        }
        fputs("],", out);
    }
}

/* Where the recording and the results are of less than the whole run. */
static short_string_t caveat_of(const export_job_t *job) {
    const recording_t *recording = &job->player->recording;
    short_string_t text = {""};
    if (recording->scenario.ticks < replay_end(job->replay)) {
        short_string_add(&text, tr("The recording and the results stop at tick %d."),
                         recording->scenario.ticks);
    }
    if (recording->left_out > 0) {
        short_string_add(&text, " ");
        short_string_add(
            &text,
            tr("The level's expectations that this run does not meet or reach are left out: %u."),
            recording->left_out);
    }
    return text;
}

/* A name of its own, or a browser would change it where another page's is already downloaded. */
static void put_command(FILE *out, const export_job_t *job) {
    const html_player_t *player = job->player;
    const setting_list_t versus = replay_versus(job->replay);
    fprintf(out, "file: \"run-%08x.yaml\",\nversus: [",
            (uint32_t)sc_hash(0, player->file, player->file_size));
    for (size_t i = 0; i < versus.count; i++) {
        fprintf(out, "\"%s=%s\",", SC_PARAMS[versus.items[i].param].name,
                sc_setting_text(versus.items[i]).text);
    }
    fputs("],\n", out);
}

/* Percent-encoded where HTML would read it as markup, or change it. */
static void put_recording(FILE *out, const html_player_t *player) {
    fputs("<script id=\"recording\" type=\"text/plain\">", out);
    for (size_t i = 0; i < player->file_size; i++) {
        const char byte = player->file[i];
        if (byte == '<' || byte == '%' || byte == '\r') {
            fprintf(out, "%%%02X", byte);
        } else {
            fputc_unlocked(byte, out);
        }
    }
    fputs("</script>\n", out);
}

static sc_result record(export_job_t *job, sc_error *error) {
    html_player_t *player = job->player;
    const int32_t last = player->frames.last;
    const int32_t end = clampi(replay_saved_end(job->replay), last, last + margin_of(job->replay));
    sc_result result = replay_record(job->replay, end, &player->recording, error);
    if (result != SC_OK) {
        return result;
    }
    const level_scenario_t *scenario = &player->recording.scenario;
    player->verdicts = calloc((size_t)scenario->expectation_count + 1, sizeof *player->verdicts);
    FILE *out = player->verdicts ? open_memstream(&player->file, &player->file_size) : NULL;
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    result = level_write_recording(out, replay_level(job->replay), scenario, error);
    const bool lost = ferror(out);
    return fclose(out) != 0 || lost ? SC_NO_MEMORY(error) : result;
}

/* ---- The page -------------------------------------------------------------------------------- */

static void put_page(export_job_t *job, FILE *out) {
    const char *title = hud_title(replay_level(job->replay));
    fprintf(out, "<!doctype html>\n<html lang=\"%s\">\n<meta charset=\"utf-8\">\n<title>",
            language_in_use() == LANGUAGE_KOREAN ? "ko" : "en");
    text_put_markup(out, title);
    fprintf(out, "</title>\n%s<script>\nreview({\nwords: {", (const char *)PAGE);
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        fprintf(out, "%s: ", WORDS[i][0]);
        text_put_json(out, tr(WORDS[i][1]));
        fputs(", ", out);
    }
    fputs("caveat: ", out);
    text_put_json(out, caveat_of(job).text);
    fprintf(out, "},\nrate: %d,\nend: %d,\nstep: %d,\n", SC_TICK_RATE, replay_end(job->replay),
            job->plan.request.every);
    put_command(out, job);
    fputs("frames: [", out);
    put_frames(out, &job->player->frames);
    fputs("],\nevents: [", out);
    put_events(out, job);
    fputs("],\nexpectations: [", out);
    put_expectations(out, job->player);
    fputs("]});\n</script>\n", out);
    put_recording(out, job->player);
    fputs("</html>\n", out);
}

static void player_release(html_player_t *player) {
    free(player->frames.bits);
    recording_release(&player->recording);
    free(player->file);
    free(player->verdicts);
    free(player->filters[REPLAY_A]);
    free(player->filters[REPLAY_B]);
}

sc_result html_player_write(export_job_t *job, sc_error *error) {
    DIR *folder = opendir(job->plan.request.output);
    if (!folder) {
        return SC_FAIL(error, SC_IO_FAILED, "cannot list %.300s: %s", job->plan.request.output,
                       errno_text(errno));
    }
    /* Of the jobs that share a folder, the last to hold this sees every frame. Where a file system
     * has no locks, the page finds the frames that its list lacks. */
    flock(dirfd(folder), LOCK_EX);
    const tick_view_t *model = replay_current(job->replay);
    html_player_t player = {
        .frames = {calloc(SC_MAX_TICKS / CHAR_BIT + 1, 1), .first = SC_MAX_TICKS},
        .filters = {reason_filter_create(model), reason_filter_create(model)}};
    job->player = &player;
    const bool has_memory =
        player.frames.bits && player.filters[REPLAY_A] && player.filters[REPLAY_B];
    sc_result result = has_memory ? SC_OK : SC_NO_MEMORY(error);
    if (result == SC_OK) {
        find_frames(folder, &player.frames);
        result = record(job, error);
    }
    if (result == SC_OK) {
        result = job_compose(job, PAGE_FILE, put_page, error);
    }
    if (result == SC_OK && !job->stopping) {
        job->report.main_file = PAGE_FILE;
        job->report.earlier_frames = maxi(player.frames.count - job->plan.frames, 0);
    }
    player_release(&player);
    job->player = NULL;
    closedir(folder);
    return result;
}
