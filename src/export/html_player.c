/* The HTML player: a page that plays a folder's frames. It lists them all, whichever job drew
 * them. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#include "base/error.h"
#include "export/job_internal.h"
#include "scene/hud/hud.h"
#include "view/explain.h"
#include "view/language.h"

static const unsigned char PAGE[] = {
#include "export/html_player.html.inc"
};

enum {
    MAX_EVENTS = 20000,

    /* Events are listed beyond the frames, for frames that are copied in later: by this many ticks,
     * shared among the hero and the guards, since those are what it costs to simulate them. */
    EVENT_MARGIN = 20000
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
    {"quiet", TR_LATER("Nothing happens in these frames.")},
    {"missing", TR_LATER("This frame is not in the folder.")},
    {"keys", TR_LATER("space plays · ← → step · [ ] go to events")},
};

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

/* Each as [tick, side, kind, sentence]. Returns how many. */
static int32_t put_tick_view(FILE *out, const tick_view_t *tick_view, const char *side) {
    int32_t count = 0;
    for (uint32_t i = 0; tick_view && i < tick_view->game.log.event_count; i++) {
        const sc_event *event = &tick_view->game.log.events[i];
        if (event->kind != SC_EVENT_FOOTSTEP) {
            fprintf(out, "\n[%d, \"%s\", \"%s\", ", tick_view_tick(tick_view), side,
                    SC_EVENT_NAMES[event->kind]);
            text_put_json(out, explain_event(tick_view, event).text);
            fputs("],", out);
            count++;
        }
    }
    return count;
}

static void put_events(FILE *out, export_job_t *job, const frame_set_t *set) {
    replay_t *replay = job->replay;
    const int32_t margin = EVENT_MARGIN / (1 + (int32_t)replay_level(replay)->actor_names.count);
    const int32_t last = maxi(set->last, mini(set->last + margin, replay_end(replay)));
    replay_seek(replay, 0);
    int32_t count = 0;
    for (int32_t tick = maxi(set->first - margin, 0);
         tick <= last && count < MAX_EVENTS && job_reach(job, tick); tick++) {
        count += put_tick_view(out, replay_current(replay), replay_current_b(replay) ? "A" : "");
        count += put_tick_view(out, replay_current_b(replay), "B");
    }
}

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
    fprintf(out, "},\nrate: %d,\nend: %d,\nstep: %d,\nframes: [", SC_TICK_RATE,
            replay_end(job->replay), job->plan.request.every);
    put_frames(out, &job->found);
    fputs("],\nevents: [", out);
    put_events(out, job, &job->found);
    fputs("]});\n</script>\n</html>\n", out);
}

sc_result html_player_write(export_job_t *job, sc_error *error) {
    DIR *folder = opendir(job->plan.request.folder);
    if (!folder) {
        return SC_FAIL(error, SC_IO_FAILED, "cannot list %.300s: %s", job->plan.request.folder,
                       strerror(errno));
    }
    /* Of the jobs that share a folder, the last to hold this sees every frame. Where a file system
     * has no locks, the page finds the frames that its list lacks. */
    flock(dirfd(folder), LOCK_EX);
    frame_set_t *found = &job->found;
    *found = (frame_set_t){calloc(LEVEL_MAX_TICKS / CHAR_BIT + 1, 1), .first = LEVEL_MAX_TICKS};
    sc_result result = found->bits ? SC_OK : SC_NO_MEMORY(error);
    if (result == SC_OK) {
        find_frames(folder, found);
        result = job_compose(job, PAGE_FILE, put_page, error);
    }
    if (result == SC_OK && !job->stopping) {
        job->report.main_file = PAGE_FILE;
        job->report.earlier_frames = maxi(found->count - job->plan.frames, 0);
    }
    free(found->bits);
    closedir(folder);
    return result;
}
