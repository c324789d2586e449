#include "view/palette.h"

#include "base/translate.h"

const uint32_t PALETTE_CONTACTS[SC_CONTACT_CLASSES] = {
    [SC_CONTACT_GROUND] = PALETTE_GREEN,
    [SC_CONTACT_STEEP] = PALETTE_ORANGE,
    [SC_CONTACT_WALL] = PALETTE_SKY,
    [SC_CONTACT_CEILING] = PALETTE_PINK,
};

const uint32_t PALETTE_GUARD_MODES[SC_GUARD_MODES] = {
    [SC_GUARD_PATROL] = PALETTE_GREEN,   [SC_GUARD_RETURN] = PALETTE_BLUE,
    [SC_GUARD_SUSPECT] = PALETTE_YELLOW, [SC_GUARD_CHASE] = PALETTE_RED,
    [SC_GUARD_FLEE] = PALETTE_PINK,      [SC_GUARD_ATTACK] = PALETTE_ORANGE,
};

const uint32_t PALETTE_HEROES[SC_MAX_HEROES] = {0x3569d6, 0xd0409a, 0x14a89c, 0xe07820,
                                                0x8a50d8, 0xb8b020, 0xd8d8e0, 0x8a5a3c};

const uint32_t PALETTE_ZONES[SC_ZONES] = {
    [SC_ZONE_NONE] = 0x8d8a94,   [SC_ZONE_HOUSE] = 0xb07c48,  [SC_ZONE_MEADOW] = 0x74b84a,
    [SC_ZONE_FOREST] = 0x3f7a45, [SC_ZONE_DESERT] = 0xe0bd7a, [SC_ZONE_CAVE] = 0x625c80,
};

uint32_t palette_capsule(const sc_mover *mover) {
    static const sc_contact_class BY_INTEREST[] = {SC_CONTACT_CEILING, SC_CONTACT_STEEP,
                                                   SC_CONTACT_WALL, SC_CONTACT_GROUND};
    for (size_t i = 0; i < COUNT_OF(BY_INTEREST); i++) {
        if ((mover->touching >> BY_INTEREST[i]) & 1U) {
            return PALETTE_CONTACTS[BY_INTEREST[i]];
        }
    }
    return mover->grounded ? PALETTE_CONTACTS[SC_CONTACT_GROUND] : PALETTE_AIRBORNE;
}

const heat_band_t HEAT_BANDS[HEAT_BAND_COUNT] = {
    {0.01f, 0x8fa468, '.', TR_LATER("seen by guards now and then")},
    {0.1f, 0xd9b84e, ':', TR_LATER("seen a tenth of the time")},
    {0.25f, 0xe8843a, '+', TR_LATER("seen a quarter of the time")},
    {0.5f, 0xc9452f, '*', TR_LATER("seen half the time or more")},
};

const heat_band_t *heat_band_of(float heat) {
    const heat_band_t *band = NULL;
    for (size_t i = 0; i < HEAT_BAND_COUNT && heat >= HEAT_BANDS[i].from; i++) {
        band = &HEAT_BANDS[i];
    }
    return band;
}
