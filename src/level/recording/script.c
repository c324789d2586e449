/* A run's settings, expectations, input and hashes, as a level file gives them. */
#include <inttypes.h>
#include <math.h>

#include "level/recording/parts.h"

static void emit_settings(emitter_t *out, const sc_setting *settings, size_t count) {
    emit_word(out, "set");
    emit_open_map(out, EMIT_FLOW);
    for (size_t i = 0; i < count; i++) {
        emit_word(out, SC_PARAMS[settings[i].param].name);
        emit_word(out, sc_setting_text(settings[i]).text);
    }
    emit_close_map(out);
}

static void emit_expectation(emitter_t *out, const level_expectation_t *expected) {
    emit_open_map(out, EMIT_FLOW);
    emit_word(out, LEVEL_QUANTIFIER_NAMES[expected->quantifier]);
    emit_word(out, expected->text);
    if (expected->first > 0 || expected->last != LEVEL_TO_THE_END) {
        emit_word(out, "ticks");
        emit_open_list(out, EMIT_FLOW);
        emit_whole(out, expected->first);
        if (expected->last == LEVEL_TO_THE_END) {
            emit_word(out, "end");
        } else {
            emit_whole(out, expected->last);
        }
        emit_close_list(out);
    }
    emit_close_map(out);
}

/* 0 and -0 lead to different hashes. */
static bool bits_differ(float a, float b) {
    return a != b || !signbit(a) != !signbit(b);
}

static bool emit_switch(emitter_t *out, const char *key, bool now, bool before) {
    if (now != before) {
        emit_word(out, key);
        emit_word(out, now ? "true" : "false");
    }
    return now != before;
}

/* Only what has changed; but one key at least, since a command also takes over from the route. */
static void emit_command(emitter_t *out, const sc_command *now, const sc_command *before) {
    bool said = emit_switch(out, "jump", now->jump, before->jump);
    said |= emit_switch(out, "attack", now->attack, before->attack);
    said |= emit_switch(out, "light", now->light, before->light);
    if (now->steer_yaw != before->steer_yaw ||
        (now->steer_yaw && bits_differ(now->yaw, before->yaw))) {
        emit_word(out, "yaw");
        emit_word(out, now->steer_yaw ? sc_format_float(now->yaw).text : "auto");
        said = true;
    }
    if (bits_differ(now->pitch, before->pitch)) {
        emit_word(out, "pitch");
        emit_float(out, now->pitch);
        said = true;
    }
    if (!said || bits_differ(now->move_x, before->move_x) ||
        bits_differ(now->move_z, before->move_z)) {
        emit_word(out, "move");
        emit_open_list(out, EMIT_FLOW);
        emit_float(out, now->move_x);
        emit_float(out, now->move_z);
        emit_close_list(out);
    }
}

static void open_entry(emitter_t *out, int32_t tick) {
    emit_open_map(out, EMIT_FLOW);
    emit_word(out, "tick");
    emit_whole(out, tick);
}

static void emit_inputs(emitter_t *out, const level_input_t *inputs, size_t count) {
    const sc_command *before = &(const sc_command){0};
    emit_word(out, "input");
    emit_open_list(out, EMIT_BLOCK);
    for (size_t i = 0; i < count; i++) {
        open_entry(out, inputs[i].tick);
        switch (inputs[i].kind) {
        case LEVEL_INPUT_COMMAND:
            emit_command(out, &inputs[i].command, before);
            before = &inputs[i].command;
            break;
        case LEVEL_INPUT_SETTING:
            emit_settings(out, &inputs[i].setting, 1);
            break;
        case LEVEL_INPUT_PLACE:
            emit_word(out, "place");
            emit_point(out, inputs[i].place);
            break;
        case LEVEL_INPUT_AUTOPILOT:
            emit_switch(out, "autopilot", true, false);
            break;
        }
        emit_close_map(out);
    }
    emit_close_list(out);
}

static void emit_hashes(emitter_t *out, const level_hash_t *hashes, size_t count) {
    emit_word(out, "hashes");
    emit_open_list(out, EMIT_BLOCK);
    for (size_t i = 0; i < count; i++) {
        char digits[24];
        snprintf(digits, sizeof digits, "%016" PRIx64, hashes[i].hash);
        open_entry(out, hashes[i].tick);
        emit_word(out, "hash");
        emit_text(out, digits, DOC_QUOTED);
        emit_close_map(out);
    }
    emit_close_list(out);
}

/* Expectations come last, so that one more is a line added to the end of the file. */
void emit_scenario(emitter_t *out, const level_scenario_t *script) {
    if (script->setting_count > 0) {
        emit_settings(out, script->settings, script->setting_count);
    }
    emit_word(out, "ticks");
    emit_whole(out, script->ticks);
    if (script->input_count > 0) {
        emit_inputs(out, script->inputs, script->input_count);
    }
    if (script->simulation > 0) {
        emit_word(out, "simulation");
        emit_whole(out, script->simulation);
    }
    if (script->hash_count > 0) {
        emit_hashes(out, script->hashes, script->hash_count);
    }
    if (script->expectation_count > 0) {
        emit_word(out, "expect");
        emit_open_list(out, EMIT_BLOCK);
        for (uint32_t i = 0; i < script->expectation_count; i++) {
            emit_expectation(out, &script->expectations[i]);
        }
        emit_close_list(out);
    }
}
