#include "view/sweep_text.h"

enum {
    MAX_RANGES = 6
};

static sc_number_text value_at(const sweep_t *sweep, uint32_t point) {
    return sc_setting_text(sweep_point(sweep, point)->settings[0]);
}

short_string_t sweep_summary(const sweep_t *sweep) {
    const uint32_t passes = sweep_pass_count(sweep);
    if (sweep->request.axis_count > 1 || passes == 0) {
        return short_string_of(tr("%u of %u runs pass"), passes, sweep->points.count);
    }
    short_string_t ranges = {""};
    uint32_t count = 0;
    for (uint32_t first = 0, last; first < sweep->points.count; first = last + 1) {
        last = sweep_range_end(sweep, first);
        if (sweep_passes(sweep, first) && count++ < MAX_RANGES) {
            short_string_add(&ranges, "%s", count > 1 ? ", " : "");
            short_string_add(&ranges, first == last ? tr("at %s") : tr("from %s to %s"),
                             value_at(sweep, first).text, value_at(sweep, last).text);
        }
    }
    if (count > MAX_RANGES) {
        short_string_add(&ranges, tr(", and in %u more ranges"), count - MAX_RANGES);
    }
    return short_string_of(tr("passes for %s %s"), SC_PARAMS[sweep->request.axes[0].param].name,
                           ranges.text);
}

short_string_t sweep_point_text(const sweep_t *sweep, uint32_t point) {
    short_string_t text = {""};
    for (uint32_t i = 0; i < sweep->request.axis_count; i++) {
        const sc_setting setting = sweep_point(sweep, point)->settings[i];
        short_string_add(&text, "%s%s=%s", i > 0 ? " " : "", SC_PARAMS[setting.param].name,
                         sc_setting_text(setting).text);
    }
    return text;
}
