/* Finding fonts that really have the glyphs, and drawing those. */
#include "raster/draw2d/fonts.h"

#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_truetype.h>
#pragma GCC diagnostic pop

#include "base/error.h"
#include "base/scalar.h"

enum {
    REPLACEMENT_CHARACTER = 0xfffd
};

/* In the order in which they are tried for a character. */
static const struct font_choice {
    const char *pattern;
    uint32_t sample;
    bool bold;
} FONT_CHOICES[] = {
    {"DejaVu Sans,sans-serif", FONTS_LATIN_SAMPLE, false},
    {"DejaVu Sans,sans-serif:bold", FONTS_LATIN_SAMPLE, true},
    {"NanumBarunGothic,NanumGothic:lang=ko", FONTS_HANGUL_SAMPLE, false},
    {"NanumBarunGothic,NanumGothic:lang=ko:bold", FONTS_HANGUL_SAMPLE, true},
};

typedef struct font_face {
    stbtt_fontinfo info;
    void *file; /* mapped; NULL if no font was found */
    size_t size;
} font_face_t;

struct fonts {
    font_face_t faces[COUNT_OF(FONT_CHOICES)];
};

static bool face_has(const font_face_t *font, uint32_t character) {
    return font->file && stbtt_FindGlyphIndex(&font->info, (int)character) != 0;
}

static void face_close(font_face_t *font) {
    if (font->file) {
        munmap(font->file, font->size);
    }
    font->file = NULL;
}

static void face_open(font_face_t *font, const char *path, int index) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return;
    }
    struct stat facts;
    font->size = fstat(descriptor, &facts) == 0 ? (size_t)facts.st_size : 0;
    void *file = mmap(NULL, font->size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (file == MAP_FAILED) {
        return;
    }
    font->file = file;
    const int offset = stbtt_GetFontOffsetForIndex(file, index);
    if (offset < 0 || !stbtt_InitFont(&font->info, file, offset)) {
        face_close(font);
    }
}

/* Fontconfig always offers something, so each offer is checked for the sample. */
static void face_try(font_face_t *font, const FcPattern *offer, uint32_t sample) {
    FcCharSet *characters = NULL;
    FcChar8 *path = NULL;
    int index = 0;
    if (FcPatternGetCharSet(offer, FC_CHARSET, 0, &characters) == FcResultMatch &&
        FcCharSetHasChar(characters, sample) &&
        FcPatternGetString(offer, FC_FILE, 0, &path) == FcResultMatch) {
        FcPatternGetInteger(offer, FC_INDEX, 0, &index);
        face_open(font, (const char *)path, index);
    }
    if (!face_has(font, sample)) {
        face_close(font);
    }
}

static void face_find(font_face_t *font, FcConfig *config, const struct font_choice *choice) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)choice->pattern);
    if (!pattern) {
        return;
    }
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcFontSet *offers = FcFontSort(config, pattern, FcFalse, NULL, &result);
    if (offers) {
        for (int i = 0; i < offers->nfont && !font->file; i++) {
            face_try(font, offers->fonts[i], choice->sample);
        }
        FcFontSetDestroy(offers);
    }
    FcPatternDestroy(pattern);
}

sc_result fonts_create(fonts_t **made, sc_error *error) {
    *made = calloc(1, sizeof **made);
    return *made ? SC_OK : SC_NO_MEMORY(error);
}

void fonts_load(fonts_t *fonts) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    if (config) {
        for (size_t i = 0; i < COUNT_OF(FONT_CHOICES); i++) {
            face_find(&fonts->faces[i], config, &FONT_CHOICES[i]);
        }
        FcConfigDestroy(config);
    }
}

void fonts_destroy(fonts_t *fonts) {
    for (size_t i = 0; fonts && i < COUNT_OF(FONT_CHOICES); i++) {
        face_close(&fonts->faces[i]);
    }
    free(fonts);
}

static glyph_t look_up(const fonts_t *fonts, uint32_t character, bool bold) {
    for (size_t i = 0; i < COUNT_OF(FONT_CHOICES); i++) {
        const font_face_t *font = &fonts->faces[i];
        if (FONT_CHOICES[i].bold == bold && face_has(font, character)) {
            return (glyph_t){font, stbtt_FindGlyphIndex(&font->info, (int)character)};
        }
    }
    return (glyph_t){0};
}

bool fonts_have(const fonts_t *fonts, uint32_t character) {
    return look_up(fonts, character, false).face != NULL;
}

glyph_t fonts_find(const fonts_t *fonts, uint32_t character, bool bold) {
    const glyph_t found = look_up(fonts, character, bold);
    return found.face ? found : look_up(fonts, REPLACEMENT_CHARACTER, bold);
}

float glyph_advance(glyph_t letter, glyph_t next) {
    if (!letter.face) {
        return 0;
    }
    const stbtt_fontinfo *info = &letter.face->info;
    int advance = 0;
    stbtt_GetGlyphHMetrics(info, letter.index, &advance, NULL);
    if (next.face == letter.face) {
        advance += stbtt_GetGlyphKernAdvance(info, letter.index, next.index);
    }
    return (float)advance * stbtt_ScaleForMappingEmToPixels(info, 1);
}

glyph_mask_t glyph_render(glyph_t letter, float size, float shift) {
    glyph_mask_t mask = {0};
    if (letter.face) {
        const stbtt_fontinfo *info = &letter.face->info;
        const float scale = stbtt_ScaleForMappingEmToPixels(info, size);
        mask.cover = stbtt_GetGlyphBitmapSubpixel(info, scale, scale, shift, 0, letter.index,
                                                  &mask.width, &mask.height, &mask.left, &mask.top);
    }
    return mask;
}
