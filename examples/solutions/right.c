/* New Vasyuki: a right solution, in C99.
 *
 * Encoding: reads input.txt and writes output.txt in cp1251.
 * Slip: none.
 *
 * Russian letters are written as cp1251 bytes, so that the compiler's own encoding does not matter.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WHITE, BLACK };
enum { EMPTY, KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN };
enum {
    LEGAL, IMPOSSIBLE, KING_IN_CHECK, BAD_CASTLING, NOT_PROMOTED,
    CAPTURE_UNMARKED, CHECK_UNMARKED, NO_CAPTURE, NO_CHECK
};
enum { KING_FILE = 4, NO_FILE = -1, NO_BREAK_SPACE = 0xA0, WORD_SIZE = 32 };

/* Кр, Ф, Л, С, К, п. The king comes before the knight, whose letter begins the king's. */
static const char *const LETTERS[] = {"", "\xCA\xF0", "\xD4", "\xCB", "\xD1", "\xCA", "\xEF"};
/* Б, Ч */
static const char *const COLOUR_LETTERS[] = {"\xC1", "\xD7"};
static const char *const HEADINGS[] = {
    /* Ход белых */
    "\xD5\xEE\xE4 \xE1\xE5\xEB\xFB\xF5",
    /* Ход черных */
    "\xD5\xEE\xE4 \xF7\xE5\xF0\xED\xFB\xF5",
};
static const char *const MESSAGES[] = {
    "",
    /* Ход невозможен */
    "\xD5\xEE\xE4 \xED\xE5\xE2\xEE\xE7\xEC\xEE\xE6\xE5\xED",
    /* Король оказался под шахом */
    "\xCA\xEE\xF0\xEE\xEB\xFC \xEE\xEA\xE0\xE7\xE0\xEB\xF1\xFF \xEF\xEE\xE4 \xF8\xE0\xF5\xEE\xEC",
    /* Нарушение правил рокировки */
    "\xCD\xE0\xF0\xF3\xF8\xE5\xED\xE8\xE5 \xEF\xF0\xE0\xE2\xE8\xEB \xF0\xEE\xEA\xE8\xF0\xEE\xE2\xEA\xE8",
    /* Пешка не превратилась в фигуру */
    "\xCF\xE5\xF8\xEA\xE0 \xED\xE5 \xEF\xF0\xE5\xE2\xF0\xE0\xF2\xE8\xEB\xE0\xF1\xFC \xE2 \xF4\xE8\xE3\xF3\xF0\xF3",
    /* Не указано взятие */
    "\xCD\xE5 \xF3\xEA\xE0\xE7\xE0\xED\xEE \xE2\xE7\xFF\xF2\xE8\xE5",
    /* Не указан шах или мат */
    "\xCD\xE5 \xF3\xEA\xE0\xE7\xE0\xED \xF8\xE0\xF5 \xE8\xEB\xE8 \xEC\xE0\xF2",
    /* Нет взятия */
    "\xCD\xE5\xF2 \xE2\xE7\xFF\xF2\xE8\xFF",
    /* Нет шаха или мата */
    "\xCD\xE5\xF2 \xF8\xE0\xF5\xE0 \xE8\xEB\xE8 \xEC\xE0\xF2\xE0",
};

typedef struct { int file, rank; } Square;
typedef struct { int kind, colour, moved; } Piece;

static const Piece NOTHING = {EMPTY, WHITE, 0};
static Piece board[8][8];
static int passant_file = NO_FILE;

static Piece *at(Square square) { return &board[square.rank][square.file]; }
static int sign(int number) { return (number > 0) - (number < 0); }
static int forward(int colour) { return colour == WHITE ? 1 : -1; }
static int home_rank(int colour) { return colour == WHITE ? 0 : 7; }

static int holds(Square square, int kind, int colour)
{
    return at(square)->kind == kind && at(square)->colour == colour;
}

static void shift(Square from, Square to)
{
    *at(to) = *at(from);
    at(to)->moved = 1;
    *at(from) = NOTHING;
}

/* The two squares must share a rank, a file or a diagonal. */
static int clear_between(Square from, Square to)
{
    for (;;) {
        from.file += sign(to.file - from.file);
        from.rank += sign(to.rank - from.rank);
        if (from.file == to.file && from.rank == to.rank) return 1;
        if (at(from)->kind != EMPTY) return 0;
    }
}

static int attacks(Square from, Square to)
{
    int across = abs(to.file - from.file), along = abs(to.rank - from.rank);
    int straight = across == 0 || along == 0, diagonal = across == along;

    if (straight && diagonal) return 0;
    switch (at(from)->kind) {
    case KING: return across <= 1 && along <= 1;
    case QUEEN: return (straight || diagonal) && clear_between(from, to);
    case ROOK: return straight && clear_between(from, to);
    case BISHOP: return diagonal && clear_between(from, to);
    case KNIGHT: return across * along == 2;
    case PAWN: return across == 1 && to.rank - from.rank == forward(at(from)->colour);
    default: return 0;
    }
}

static int attacked(Square square, int by)
{
    Square from;
    for (from.rank = 0; from.rank < 8; from.rank++)
        for (from.file = 0; from.file < 8; from.file++)
            if (at(from)->colour == by && attacks(from, square)) return 1;
    return 0;
}

static int in_check(int colour)
{
    Square square;
    for (square.rank = 0; square.rank < 8; square.rank++)
        for (square.file = 0; square.file < 8; square.file++)
            if (holds(square, KING, colour)) return attacked(square, !colour);
    return 0;
}

static int pawn_can_push(Square from, Square to, int colour)
{
    int steps = (to.rank - from.rank) * forward(colour);
    return from.file == to.file && (steps == 1 || (steps == 2 && !at(from)->moved))
        && clear_between(from, to) && at(to)->kind == EMPTY;
}

static int read_letter(const char **text, int otherwise)
{
    for (int kind = KING; kind <= KNIGHT; kind++) {
        size_t length = strlen(LETTERS[kind]);
        if (strncmp(*text, LETTERS[kind], length) == 0) {
            *text += length;
            return kind;
        }
    }
    return otherwise;
}

/* A violation ends the program, so neither kind of move ever has to be taken back. */
static int castle(int colour, int is_long)
{
    int rank = home_rank(colour), step = is_long ? -1 : 1;
    Square king = {KING_FILE, rank}, rook = {is_long ? 0 : 7, rank};
    Square crossed = {KING_FILE + step, rank}, landing = {KING_FILE + 2 * step, rank};

    if (!holds(king, KING, colour) || !holds(rook, ROOK, colour) || !clear_between(king, rook))
        return BAD_CASTLING;
    int forbidden = at(king)->moved || at(rook)->moved || in_check(colour) || attacked(crossed, !colour);
    shift(king, landing);
    shift(rook, crossed);
    passant_file = NO_FILE;
    if (in_check(colour)) return KING_IN_CHECK;
    return forbidden ? BAD_CASTLING : LEGAL;
}

static int move_piece(const char *word, int colour, int *captured)
{
    int kind = read_letter(&word, PAWN);
    Square from = {word[0] - 'a', word[1] - '1'}, to = {word[3] - 'a', word[4] - '1'};
    word += strlen("e2-e4");
    int promotion = read_letter(&word, EMPTY);
    int promotes = kind == PAWN && to.rank == home_rank(!colour);

    *captured = at(to)->kind != EMPTY;
    if (!holds(from, kind, colour) || (*captured && at(to)->colour == colour)) return IMPOSSIBLE;
    if (promotion != EMPTY && (!promotes || promotion == KING)) return IMPOSSIBLE;
    if (kind != PAWN || *captured) {
        if (!attacks(from, to)) return IMPOSSIBLE;
    } else if (attacks(from, to) && to.file == passant_file && to.rank == (colour == WHITE ? 5 : 2)) {
        board[from.rank][to.file] = NOTHING;
        *captured = 1;
    } else if (!pawn_can_push(from, to, colour)) {
        return IMPOSSIBLE;
    }

    shift(from, to);
    passant_file = kind == PAWN && abs(to.rank - from.rank) == 2 ? to.file : NO_FILE;
    if (in_check(colour)) return KING_IN_CHECK;
    if (promotes) {
        if (promotion == EMPTY) return NOT_PROMOTED;
        at(to)->kind = promotion;
    }
    return LEGAL;
}

static int play(const char *word, int colour)
{
    int captured = 0;
    int fault = word[0] == '0' ? castle(colour, strstr(word, "0-0-0") != NULL)
                               : move_piece(word, colour, &captured);
    if (fault != LEGAL) return fault;

    int checked = in_check(!colour);
    int says_capture = strchr(word, ':') != NULL, says_check = strpbrk(word, "+X") != NULL;
    if (captured && !says_capture) return CAPTURE_UNMARKED;
    if (checked && !says_check) return CHECK_UNMARKED;
    if (says_capture && !captured) return NO_CAPTURE;
    if (says_check && !checked) return NO_CHECK;
    return LEGAL;
}

/* Returns the word's length, which is 0 at the end of the file. */
static size_t read_word(FILE *input, char word[WORD_SIZE])
{
    size_t length = 0;
    for (int byte; (byte = fgetc(input)) != EOF;) {
        if (byte <= ' ' || byte == NO_BREAK_SPACE) {
            if (length > 0) break;
        } else if (length < WORD_SIZE - 1) {
            word[length++] = (char)byte;
        }
    }
    word[length] = '\0';
    return length;
}

static void set_up(void)
{
    static const int officers[] = {ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK};
    for (int colour = WHITE; colour <= BLACK; colour++)
        for (int file = 0; file < 8; file++) {
            board[home_rank(colour)][file] = (Piece){officers[file], colour, 0};
            board[home_rank(colour) + forward(colour)][file] = (Piece){PAWN, colour, 0};
        }
}

static void print_board(FILE *output)
{
    for (int rank = 7; rank >= 0; rank--) {
        for (int file = 0; file < 8; file++) {
            Piece piece = board[rank][file];
            if (piece.kind == EMPTY)
                fputs("...", output);
            else
                fprintf(output, "%s%s%s", COLOUR_LETTERS[piece.colour], LETTERS[piece.kind],
                        piece.kind == KING ? "" : ".");
        }
        fputc('\n', output);
    }
}

int main(void)
{
    FILE *input = fopen("input.txt", "rb"), *output = fopen("output.txt", "wb");
    char word[WORD_SIZE];
    int ply = 0, fault = LEGAL;

    if (!input || !output) return EXIT_FAILURE;
    set_up();
    while (read_word(input, word) > 0) {
        if (strchr(word, '.')) continue;
        fault = play(word, ply % 2);
        if (fault != LEGAL) break;
        ply++;
    }
    if (fault == LEGAL)
        print_board(output);
    else
        fprintf(output, "%s #%d. %s.\n", HEADINGS[ply % 2], ply / 2 + 1, MESSAGES[fault]);
    fclose(input);
    return fclose(output) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
