#include "level/grid/tiles.h"

#include <string.h>

#include "level/quake/map_file.h"
#include "level/yaml/yaml_errors.h"

static const char LEGEND[] = "#._@gtxhmfdc";
static const double DEFAULT_HEIGHT = 2;    /* metres of wall: well over a guard's eye */
static const double TORCH_FRACTION = 0.75; /* of the way up its wall */
static const double MAX_TORCH_HEIGHT = 2;  /* metres */
static const double TORCH_BRACKET = 0.12;  /* metres out from the wall */

/* The first two face the quarter view's camera. */
static const struct way {
    int32_t columns, rows;
    float yaw;
} WAYS[] = {{0, 1, 0}, {1, 0, 90}, {0, -1, 180}, {-1, 0, -90}};

/* A row as the file gives it. */
typedef struct map_row {
    const char *text;
    size_t length;
    source_pos_t at;
    bool in_line; /* each tile is a column further into the file */
} map_row_t;

char tile_at(const tile_grid_t *grid, int32_t column, int32_t row) {
    if (column < 0 || column >= grid->columns || row < 0 || row >= grid->rows) {
        return '_';
    }
    return grid->letters[row * grid->columns + column];
}

bool is_wall(char tile) {
    return tile == '#' || tile == 't';
}

static bool is_open(char tile) {
    return !is_wall(tile) && tile != '_';
}

sc_point tiles_point(const tile_grid_t *grid, double column, double height, double row) {
    return (sc_point){grid->at.x + column * grid->cell, grid->at.y + height,
                      grid->at.z + row * grid->cell};
}

/* ---- Rows ------------------------------------------------------------------------------------ */

/* After a first row that starts with spaces, YAML takes each row that starts with # for a comment,
 * and the map ends there. */
static void check_for_lost_rows(const loader_t *loader, const doc_node_t *map, uint32_t indent) {
    text_cursor_t after = cursor_at(loader->cursor, (source_pos_t){map->last_line, 1});
    cursor_skip_blanks(&after);
    const source_pos_t at = after.at;
    if (map->last_line <= map->at.line || at.column <= map->key_at.column || at.column >= indent ||
        cursor_peek(&after) != '#') {
        return;
    }
    size_t walls = 0;
    int32_t letter = cursor_next(&after);
    for (; letter > 0 && letter < 0x7f && (letter == ' ' || strchr(LEGEND, letter));
         letter = cursor_next(&after)) {
        walls++;
    }
    if (walls > 1 && (letter == '\n' || letter == CURSOR_END)) {
        parse_fail(loader->parser, at,
                   "this row is indented less than the first, so it reads as a "
                   "comment; %s",
                   HOW_TO_WRITE_A_MAP);
    }
}

static source_pos_t first_tile_position(const loader_t *loader, const doc_node_t *map) {
    const size_t blank_rows = strspn(map->text, "\n");
    text_cursor_t first =
        cursor_at(loader->cursor, (source_pos_t){map->at.line + 1 + (uint32_t)blank_rows, 1});
    cursor_skip_blanks(&first);
    const uint32_t own_spaces = (uint32_t)strspn(map->text + blank_rows, " \t");
    return (source_pos_t){map->at.line + 1,
                          first.at.column > own_spaces ? first.at.column - own_spaces : 1};
}

static void add_row(parser_t *parser, sc_array *rows, map_row_t added) {
    while (added.length > 0 && strchr(" \t\r", added.text[added.length - 1])) {
        added.length--;
    }
    if (added.length > MAX_TILES_A_SIDE || rows->count == MAX_TILES_A_SIDE) {
        parse_fail(parser, added.at, "the grid is over the limit of %d x %d tiles; make it smaller",
                   MAX_TILES_A_SIDE, MAX_TILES_A_SIDE);
    }
    PARSER_ADD(parser, rows, &added);
}

static void split_rows(const loader_t *loader, const doc_node_t *map, sc_array *rows) {
    parser_t *parser = loader->parser;
    const bool is_literal = map->style == DOC_LITERAL;
    const bool is_folded = map->style == DOC_QUOTED
                               ? map->last_line > map->at.line && !strchr(map->text, '\n')
                               : !is_literal && map->last_line > map->key_at.line;
    if (map->kind == DOC_NOTHING || is_folded) {
        parse_fail(parser, map->key_at,
                   "without a | the rows of a map are joined, or dropped as "
                   "comments; %s",
                   HOW_TO_WRITE_A_MAP);
    }
    source_pos_t at = map->at;
    if (is_literal) {
        at = first_tile_position(loader, map);
        check_for_lost_rows(loader, map, at.column);
    }
    for (const char *text = map->text; *text; at.line += is_literal) {
        const size_t length = strcspn(text, "\n");
        add_row(parser, rows, (map_row_t){text, length, at, is_literal});
        text += length + (text[length] == '\n');
    }
}

static const sc_array *read_rows(const loader_t *loader, const doc_node_t *map) {
    parser_t *parser = loader->parser;
    sc_array *rows = parser_array(parser, &parser->scratch);
    if (map->kind == DOC_TEXT || map->kind == DOC_NOTHING) {
        split_rows(loader, map, rows);
        return rows;
    }
    for (const doc_node_t *item = doc_items(parser, map, UINT32_MAX); item; item = item->next) {
        const char *text = doc_text(parser, item);
        add_row(parser, rows, (map_row_t){text, strlen(text), item->at, false});
    }
    return rows;
}

static size_t indent_of(const map_row_t *line) {
    return line->length > 0 ? strspn(line->text, " ") : 0;
}

/* A space is a hole, so a mistake in indenting is no error: it only shears the map. The sign of one
 * is a single row out of line among rows of one width. */
static void warn_of_shear(parser_t *parser, const map_row_t *rows, size_t count) {
    if (count < 3) {
        return;
    }
    const size_t usual = indent_of(&rows[indent_of(&rows[0]) == indent_of(&rows[1]) ? 0 : 2]);
    const size_t width = rows[0].length - indent_of(&rows[0]);
    const map_row_t *odd = NULL;
    for (const map_row_t *line = rows; line < rows + count; line++) {
        const bool is_odd = indent_of(line) != usual;
        if (line->length - indent_of(line) != width || (is_odd && odd)) {
            return;
        }
        odd = is_odd ? line : odd;
    }
    if (odd) {
        parse_warn(
            parser, odd->at,
            "this row is out of line with the others, and a space reads as a hole; indent the "
            "rows alike, or write _ for each hole");
    }
}

static source_pos_t position_in(const map_row_t *line, int32_t column) {
    return (source_pos_t){line->at.line, line->at.column + (line->in_line ? (uint32_t)column : 0)};
}

static char read_tile(parser_t *parser, const map_row_t *line, int32_t column) {
    if ((size_t)column >= line->length || line->text[column] == ' ') {
        return '_';
    }
    const char *letter = line->text + column;
    const char tile = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    if (tile == '\t') {
        parse_fail(parser, position_in(line, column), "a tab is not a tile; write _ for a hole");
    }
    if (!strchr(LEGEND, tile)) {
        int length = 1;
        while ((letter[length] & 0xc0) == 0x80) {
            length++;
        }
        parse_fail(parser, position_in(line, column),
                   "unknown tile \"%.*s\"; use # wall, . floor, _ hole, @ hero, g guard, t torch, "
                   "x deadly, or a zone's h, m, f, d or c",
                   length, letter);
    }
    return tile;
}

/* ---- Who and what is on them ----------------------------------------------------------------- */

static tile_spawn_t stand_on(const tile_grid_t *grid, int32_t column, int32_t row,
                             source_pos_t at) {
    tile_spawn_t stand = {tiles_point(grid, column + 0.5, 0, row + 0.5), 0, at};
    int32_t longest = 0;
    for (const struct way *way = WAYS; way < WAYS + COUNT_OF(WAYS); way++) {
        int32_t length = 1;
        while (is_open(tile_at(grid, column + way->columns * length, row + way->rows * length))) {
            length++;
        }
        if (length > longest) {
            longest = length;
            stand.yaw = way->yaw;
        }
    }
    return stand;
}

static sc_point torch_on(const tile_grid_t *grid, int32_t column, int32_t row) {
    const struct way *side = WAYS;
    for (const struct way *way = WAYS + COUNT_OF(WAYS); way-- > WAYS;) {
        side = is_open(tile_at(grid, column + way->columns, row + way->rows)) ? way : side;
    }
    const double out = 0.5 + TORCH_BRACKET / grid->cell;
    return tiles_point(grid, column + 0.5 + side->columns * out,
                       fmin(grid->height * TORCH_FRACTION, MAX_TORCH_HEIGHT),
                       row + 0.5 + side->rows * out);
}

static void note_tile(parser_t *parser, tile_grid_t *grid, int32_t column, int32_t row,
                      source_pos_t at) {
    const char tile = tile_at(grid, column, row);
    if (tile == '@') {
        if (grid->has_hero) {
            parse_fail(parser, at, "there is a second @, after the one on line %u; keep only one",
                       grid->hero.at.line);
        }
        grid->has_hero = true;
        grid->hero = stand_on(grid, column, row, at);
    } else if (tile == 'g') {
        if (grid->guards->count == SC_MAX_GUARDS) {
            parse_fail(parser, at, "this guard is over the limit of %d; remove some",
                       SC_MAX_GUARDS);
        }
        const tile_spawn_t guard = stand_on(grid, column, row, at);
        PARSER_ADD(parser, grid->guards, &guard);
    } else if (tile == 't') {
        const sc_point torch = torch_on(grid, column, row);
        PARSER_ADD(parser, grid->torches, &torch);
    }
}

static void read_map(const loader_t *loader, const doc_node_t *map, tile_grid_t *grid) {
    parser_t *parser = loader->parser;
    const sc_array *listed = read_rows(loader, map);
    const map_row_t *rows = listed->items;
    warn_of_shear(parser, rows, listed->count);
    grid->rows = (int32_t)listed->count;
    for (int32_t i = 0; i < grid->rows; i++) {
        grid->columns = maxi(grid->columns, (int32_t)rows[i].length);
    }
    const int32_t count = grid->columns * grid->rows;
    grid->letters = PARSER_NEW(parser, parser->kept, char, (size_t)count);
    for (int32_t i = 0; i < count; i++) {
        grid->letters[i] = read_tile(parser, &rows[i / grid->columns], i % grid->columns);
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t column = i % grid->columns;
        note_tile(parser, grid, column, i / grid->columns,
                  position_in(&rows[i / grid->columns], column));
    }
}

static void read_map_file(loader_t *loader, const doc_node_t *name, tile_grid_t *grid) {
    parser_t *parser = loader->parser;
    const char *own_path = parser->path;
    size_t size = 0;
    parser->path = loader_find_file(loader, name);
    const char *bytes = parser_read_file(parser, parser->path, &size);
    if (is_quake_map(cursor_open(bytes, size))) {
        parser->path = own_path;
        parse_fail(parser, name->at, "%.120s is a Quake map; give it as a solid's `mesh`",
                   name->text);
    }
    read_moving_ai(parser, cursor_open(bytes, size), grid);
    parser->path = own_path;
}

tile_grid_t *tiles_create(parser_t *parser) {
    tile_grid_t *grid = PARSER_NEW(parser, parser->kept, tile_grid_t, 1);
    *grid = (tile_grid_t){.cell = 1,
                          .height = DEFAULT_HEIGHT,
                          .guards = parser_array(parser, parser->kept),
                          .torches = parser_array(parser, parser->kept)};
    return grid;
}

const tile_grid_t *read_tiles(loader_t *loader, const doc_node_t *node) {
    static const char *const SOURCES[] = {"map", "file"};
    parser_t *parser = loader->parser;
    if (node->kind == DOC_TEXT) {
        parse_fail(parser, node->at,
                   "`grid` holds keys; put its rows under `map: |`, or name a `file`");
    }
    doc_check_keys(parser, node, NAMES("at", "cell", "height", "map", "file"));
    const doc_node_t *at = doc_get(node, "at");
    tile_grid_t *grid = tiles_create(parser);
    grid->at = at ? doc_point(parser, at) : (sc_point){0};
    grid->cell = doc_number_or(parser, node, "cell", TILE_MIN_SIZE, SC_MAX_WORLD_WIDTH, grid->cell);
    grid->height =
        doc_number_or(parser, node, "height", TILE_MIN_SIZE, SC_MAX_WORLD_WIDTH, grid->height);
    if (doc_one_of(parser, node, SOURCES, COUNT_OF(SOURCES), tr("a grid")) == 0) {
        read_map(loader, doc_get(node, "map"), grid);
    } else {
        read_map_file(loader, doc_get(node, "file"), grid);
    }
    return grid;
}
