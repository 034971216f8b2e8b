/* Moves are generated from direction tables on a 10 x 12 board; broken rules are gathered as bits. */
#include <stdio.h>
#include <string.h>

enum { EMPTY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, WALL };
enum { IMPOSSIBLE = 1, EXPOSED = 2, CASTLING = 4, UNPROMOTED = 8,
       HIDDEN_TAKE = 16, HIDDEN_CHECK = 32, FALSE_TAKE = 64, FALSE_CHECK = 128,
       REFUSED = 256 /* the move could not even be made on the board */ };
enum { A1 = 21, E1 = 25, H1 = 28, A8 = 91, E8 = 95, H8 = 98 };

const int dirs[7][9] = {
    {0},
    {0},
    {-21, -19, -12, -8, 8, 12, 19, 21, 0},
    {-11, -9, 9, 11, 0},
    {-10, -1, 1, 10, 0},
    {-11, -10, -9, -1, 1, 9, 10, 11, 0},
    {-1, 1, -10, 10, -11, 11, -9, 9, 0}};
const int slides[7] = {0, 0, 0, 1, 1, 1, 0};
const int forward[2] = {10, -10};

int piece[120], colour[120]; /* colour: 0 White, 1 Black, -1 nobody */
int king[2] = {E1, E8};
int rights = 15; /* 1, 2: White short, long; 4, 8: Black short, long */
int loses[120];  /* the rights lost by a move from or to a square */
int ep;          /* the square just jumped over, or 0 */
int side;
int list[32], count;

void put(int sq, int what, int who) {
    piece[sq] = what;
    colour[sq] = who;
}

void generate(int from) {
    int me = colour[from], what = piece[from];
    count = 0;
    if (what == PAWN) {
        int to = from + forward[me];
        if (piece[to] == EMPTY) {
            list[count++] = to;
            if (from / 10 == (me ? 8 : 3) && piece[to + forward[me]] == EMPTY)
                list[count++] = to + forward[me];
        }
        if (colour[to - 1] == 1 - me || to - 1 == ep) list[count++] = to - 1;
        if (colour[to + 1] == 1 - me || to + 1 == ep) list[count++] = to + 1;
        return;
    }
    for (const int *d = dirs[what]; *d; d++)
        for (int to = from + *d; piece[to] != WALL; to += *d) {
            if (colour[to] == me) break;
            list[count++] = to;
            if (piece[to] != EMPTY || !slides[what]) break;
        }
}

int reaches(int from, int to) {
    generate(from);
    for (int i = 0; i < count; i++)
        if (list[i] == to) return 1;
    return 0;
}

int in_check(int who) {
    for (int sq = A1; sq <= H8; sq++)
        if (colour[sq] == 1 - who && reaches(sq, king[who])) return 1;
    return 0;
}

void shift(int from, int to) {
    put(to, piece[from], colour[from]);
    put(from, EMPTY, -1);
    if (piece[to] == KING) king[side] = to;
    rights &= ~(loses[from] | loses[to]);
}

int castle(int is_long) {
    int home = side ? E8 : E1, step = is_long ? -1 : 1;
    int corner = is_long ? home - 4 : home + 3;
    int faults = 0;
    if (king[side] != home || piece[corner] != ROOK || colour[corner] != side) return CASTLING | REFUSED;
    for (int sq = home + step; sq != corner; sq += step)
        if (piece[sq] != EMPTY) return CASTLING | REFUSED;
    if (!(rights & (1 << (2 * side + is_long)))) faults |= CASTLING;
    /* The king walks, because pawn captures are generated only onto occupied squares. */
    if (in_check(side)) faults |= CASTLING;
    shift(home, home + step);
    if (in_check(side)) faults |= CASTLING;
    shift(home + step, home + 2 * step);
    shift(corner, home + step);
    ep = 0;
    return faults;
}

int move(int what, int from, int to, int crown, int colon) {
    int faults = 0;
    int last_rank = what == PAWN && (to >= A8 || to <= H1);
    if (piece[from] != what || colour[from] != side || !reaches(from, to)) return IMPOSSIBLE | REFUSED;
    if (crown == KING || (crown && !last_rank)) return IMPOSSIBLE | REFUSED;
    int capture = piece[to] != EMPTY;
    if (what == PAWN && to == ep) {
        put(to - forward[side], EMPTY, -1);
        capture = 1;
    }
    shift(from, to);
    ep = 0;
    if (what == PAWN && to - from == 2 * forward[side]) ep = from + forward[side];
    if (last_rank) {
        if (crown) piece[to] = crown;
        else faults |= UNPROMOTED;
    }
    if (capture != colon) faults |= capture ? HIDDEN_TAKE : FALSE_TAKE;
    return faults;
}

const unsigned char *s;

/* A capital Russian letter is the byte 0xD0 and one more; the small "р" begins with 0xD1. */
int read_piece(void) {
    if (*s != 0xD0) return EMPTY;
    int code = s[1];
    s += 2;
    if (code == 0xA4) return QUEEN;
    if (code == 0x9B) return ROOK;
    if (code == 0xA1) return BISHOP;
    if (*s != 0xD1) return KNIGHT;
    s += 2;
    return KING;
}

int read_square(void) {
    int sq = A1 + (s[0] - 'a') + 10 * (s[1] - '1');
    s += 2;
    return sq;
}

int half_move(void) {
    int faults;
    if (*s == '0') {
        int is_long = s[3] == '-';
        s += is_long ? 5 : 3;
        faults = castle(is_long);
    } else {
        int what = read_piece();
        int from = read_square();
        int colon = *s++ == ':';
        int to = read_square();
        faults = move(what ? what : PAWN, from, to, read_piece(), colon);
    }
    if (faults & REFUSED) return faults;
    int marked = *s == '+' || *s == 'X';
    if (in_check(side)) faults |= EXPOSED;
    if (in_check(1 - side) != marked) faults |= marked ? FALSE_CHECK : HIDDEN_CHECK;
    return faults;
}

const char *texts[8] = {"Ход невозможен", "Король оказался под шахом", "Нарушение правил рокировки",
                        "Пешка не превратилась в фигуру", "Не указано взятие", "Не указан шах или мат",
                        "Нет взятия", "Нет шаха или мата"};
const char *names[7] = {"...", "п.", "К.", "С.", "Л.", "Ф.", "Кр"};

void solve(const char *input, char *output) {
    for (int sq = 0; sq < 120; sq++) {
        int inside = sq >= A1 && sq <= H8 && sq % 10 != 0 && sq % 10 != 9;
        put(sq, inside ? EMPTY : WALL, -1);
    }
    for (int f = 0; f < 8; f++) {
        int what = "42356324"[f] - '0';
        put(A1 + f, what, 0);
        put(A1 + 10 + f, PAWN, 0);
        put(A8 - 10 + f, PAWN, 1);
        put(A8 + f, what, 1);
    }
    loses[H1] = 1; loses[A1] = 2; loses[E1] = 3;
    loses[H8] = 4; loses[A8] = 8; loses[E8] = 12;
    s = (const unsigned char *)input;
    int number = 0;
    for (;;) {
        while (*s && *s <= ' ') s++;
        if (!*s) break;
        if (side == 0) {
            for (number = 0; *s != '.'; s++) number = number * 10 + *s - '0';
            s++;
            while (*s == ' ') s++;
        }
        int faults = half_move();
        for (int i = 0; i < 8; i++)
            if (faults & (1 << i)) {
                sprintf(output, "Ход %s #%d. %s.\n", side ? "черных" : "белых", number, texts[i]);
                return;
            }
        while (*s > ' ') s++;
        side = 1 - side;
    }
    *output = 0;
    for (int row = A8; row >= A1; row -= 10) {
        for (int sq = row; sq < row + 8; sq++) {
            if (piece[sq] != EMPTY) strcat(output, colour[sq] ? "Ч" : "Б");
            strcat(output, names[piece[sq]]);
        }
        strcat(output, "\n");
    }
}

#ifndef NO_MAIN
int main(void) {
    static char input[65536], output[4096];
    fread(input, 1, sizeof input - 1, stdin);
    solve(input, output);
    fputs(output, stdout);
    return 0;
}
#endif
