/* A run's settings, expectations, input and hashes, as a level file gives them. */
#include <inttypes.h>
#include <math.h>

#include "level/recording/parts.h"

static void emit_settings(emitter_t *emitter, const sc_setting *settings, size_t count) {
    emit_word(emitter, "set");
    emit_open_map(emitter, EMIT_FLOW);
    for (size_t i = 0; i < count; i++) {
        emit_word(emitter, SC_PARAMS[settings[i].param].name);
        emit_word(emitter, sc_setting_text(settings[i]).text);
    }
    emit_close_map(emitter);
}

static void emit_expectation(emitter_t *emitter, const level_expectation_t *expectation) {
    emit_open_map(emitter, EMIT_FLOW);
    emit_word(emitter, LEVEL_QUANTIFIER_NAMES[expectation->quantifier]);
    emit_word(emitter, expectation->text);
    if (expectation->first > 0 || expectation->last != LEVEL_TO_THE_END) {
        emit_word(emitter, "ticks");
        emit_open_list(emitter, EMIT_FLOW);
        emit_whole(emitter, expectation->first);
        if (expectation->last == LEVEL_TO_THE_END) {
            emit_word(emitter, "end");
        } else {
            emit_whole(emitter, expectation->last);
        }
        emit_close_list(emitter);
    }
    emit_close_map(emitter);
}

/* 0 and -0 lead to different hashes. */
static bool bits_differ(float a, float b) {
    return a != b || !signbit(a) != !signbit(b);
}

static bool emit_switch(emitter_t *emitter, const char *key, bool now, bool before) {
    if (now != before) {
        emit_word(emitter, key);
        emit_word(emitter, now ? "true" : "false");
    }
    return now != before;
}

/* Only what has changed; but one key at least, since a command also takes over from the route. */
static void emit_command(emitter_t *emitter, const sc_command *now, const sc_command *before) {
    bool said = emit_switch(emitter, "jump", now->jump, before->jump);
    said |= emit_switch(emitter, "attack", now->attack, before->attack);
    said |= emit_switch(emitter, "light", now->light, before->light);
    if (now->steer_yaw != before->steer_yaw ||
        (now->steer_yaw && bits_differ(now->yaw, before->yaw))) {
        emit_word(emitter, "yaw");
        emit_word(emitter, now->steer_yaw ? sc_format_float(now->yaw).text : "auto");
        said = true;
    }
    if (bits_differ(now->pitch, before->pitch)) {
        emit_word(emitter, "pitch");
        emit_float(emitter, now->pitch);
        said = true;
    }
    if (!said || bits_differ(now->move_x, before->move_x) ||
        bits_differ(now->move_z, before->move_z)) {
        emit_word(emitter, "move");
        emit_open_list(emitter, EMIT_FLOW);
        emit_float(emitter, now->move_x);
        emit_float(emitter, now->move_z);
        emit_close_list(emitter);
    }
}

static void open_entry(emitter_t *emitter, int32_t tick) {
    emit_open_map(emitter, EMIT_FLOW);
    emit_word(emitter, "tick");
    emit_whole(emitter, tick);
}

static void emit_inputs(emitter_t *emitter, const level_input_t *inputs, size_t count) {
    const sc_command *before = &(const sc_command){0};
    emit_word(emitter, "input");
    emit_open_list(emitter, EMIT_BLOCK);
    for (size_t i = 0; i < count; i++) {
        open_entry(emitter, inputs[i].tick);
        switch (inputs[i].kind) {
        case LEVEL_INPUT_COMMAND:
            emit_command(emitter, &inputs[i].command, before);
            before = &inputs[i].command;
            break;
        case LEVEL_INPUT_SETTING:
            emit_settings(emitter, &inputs[i].setting, 1);
            break;
        case LEVEL_INPUT_PLACE:
            emit_word(emitter, "place");
            emit_point(emitter, inputs[i].place);
            break;
        case LEVEL_INPUT_AUTOPILOT:
            emit_switch(emitter, "autopilot", true, false);
            break;
        }
        emit_close_map(emitter);
    }
    emit_close_list(emitter);
}

static void emit_hashes(emitter_t *emitter, const level_hash_t *hashes, size_t count) {
    emit_word(emitter, "hashes");
    emit_open_list(emitter, EMIT_BLOCK);
    for (size_t i = 0; i < count; i++) {
        char digits[24];
        snprintf(digits, sizeof digits, "%016" PRIx64, hashes[i].hash);
        open_entry(emitter, hashes[i].tick);
        emit_word(emitter, "hash");
        emit_text(emitter, digits, DOC_QUOTED);
        emit_close_map(emitter);
    }
    emit_close_list(emitter);
}

/* Expectations come last, so that one more is a line added to the end of the file. */
void emit_scenario(emitter_t *emitter, const level_scenario_t *scenario) {
    if (scenario->setting_count > 0) {
        emit_settings(emitter, scenario->settings, scenario->setting_count);
    }
    emit_word(emitter, "ticks");
    emit_whole(emitter, scenario->ticks);
    if (scenario->input_count > 0) {
        emit_inputs(emitter, scenario->inputs, scenario->input_count);
    }
    if (scenario->simulation > 0) {
        emit_word(emitter, "simulation");
        emit_whole(emitter, scenario->simulation);
    }
    if (scenario->hash_count > 0) {
        emit_hashes(emitter, scenario->hashes, scenario->hash_count);
    }
    if (scenario->expectation_count > 0) {
        emit_word(emitter, "expect");
        emit_open_list(emitter, EMIT_BLOCK);
        for (uint32_t i = 0; i < scenario->expectation_count; i++) {
            emit_expectation(emitter, &scenario->expectations[i]);
        }
        emit_close_list(emitter);
    }
}
