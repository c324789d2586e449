#include "game/command.h"

#include "base/vec.h"
#include "game/camera.h"

const sc_button SC_BUTTONS[] = {
    {"jump", offsetof(sc_command, jump)},         {"attack", offsetof(sc_command, attack)},
    {"light", offsetof(sc_command, light)},       {"use", offsetof(sc_command, use)},
    {"crouch", offsetof(sc_command, crouch)},     {"dash", offsetof(sc_command, dash)},
    {"throw", offsetof(sc_command, throw_stone)},
};

const uint32_t SC_BUTTON_COUNT = COUNT_OF(SC_BUTTONS);

bool sc_button_is_down(const sc_command *command, uint32_t button) {
    return *((const bool *)command + SC_BUTTONS[button].offset);
}

void sc_button_set(sc_command *command, uint32_t button, bool down) {
    *((bool *)command + SC_BUTTONS[button].offset) = down;
}

uint32_t sc_command_buttons(const sc_command *command) {
    uint32_t buttons = 0;
    for (uint32_t i = 0; i < SC_BUTTON_COUNT; i++) {
        buttons |= (uint32_t)sc_button_is_down(command, i)
                   << (SC_BUTTONS[i].offset - offsetof(sc_command, jump));
    }
    return buttons;
}

static float without_sign_of_zero(float number) {
    return number == 0 ? 0 : number;
}

sc_command sc_command_normalize(const sc_command *command) {
    sc_command normal = *command;
    normal.move_x = without_sign_of_zero(command->move_x);
    normal.move_z = without_sign_of_zero(command->move_z);
    normal.yaw = command->steer_yaw ? without_sign_of_zero(command->yaw) : 0;
    normal.pitch =
        without_sign_of_zero(clampf(command->pitch, -SC_MAX_AIM_PITCH, SC_MAX_AIM_PITCH));
    return normal;
}

bool sc_command_same(const sc_command *a, const sc_command *b) {
    return a->move_x == b->move_x && a->move_z == b->move_z && a->pitch == b->pitch &&
           a->steer_yaw == b->steer_yaw && (!a->steer_yaw || a->yaw == b->yaw) &&
           sc_command_buttons(a) == sc_command_buttons(b);
}

sc_vec3 sc_command_wish(const sc_command *command, float speed) {
    const sc_vec3 stick = vec3(command->move_x, 0, command->move_z);
    return vec_scale(stick, speed / maxf(vec_xz_length(stick), 1));
}
