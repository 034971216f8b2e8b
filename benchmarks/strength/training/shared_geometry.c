/* One geometric can_move serves moves and attacks; the past is looked up in the list of moves. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PLIES 400

enum { NONE, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };

typedef struct {
    int kind, x1, y1, x2, y2, becomes;
    int wing; /* +1 for 0-0, -1 for 0-0-0 */
    int says_take, says_check;
} Move;

static Move game[MAX_PLIES];
static int plies;
static int a[9][9]; /* a[file][rank], from 1; White is positive, Black negative */

static const char *letter[] = {"", "п", "К", "С", "Л", "Ф", "Кр"};
static const char *verdict[] = {
    "Ход невозможен", "Король оказался под шахом", "Нарушение правил рокировки",
    "Пешка не превратилась в фигуру", "Не указано взятие", "Не указан шах или мат",
    "Нет взятия", "Нет шаха или мата"};

static int sign(int v) { return v > 0 ? 1 : v < 0 ? -1 : 0; }

static int clear_between(int x1, int y1, int x2, int y2) {
    int sx = sign(x2 - x1), sy = sign(y2 - y1);
    int steps = abs(x2 - x1) > abs(y2 - y1) ? abs(x2 - x1) : abs(y2 - y1);
    for (int i = 1; i < steps; i++)
        if (a[x1 + i * sx][y1 + i * sy]) return 0;
    return 1;
}

static int can_move(int x1, int y1, int x2, int y2, int taking) {
    int side = sign(a[x1][y1]);
    int dx = abs(x2 - x1), dy = abs(y2 - y1);
    if (dx + dy == 0) return 0;
    switch (abs(a[x1][y1])) {
    case PAWN:
        if (taking) return dx == 1 && y2 - y1 == side;
        if (dx != 0) return 0;
        if (y2 - y1 == side) return 1;
        return y2 - y1 == 2 * side && y1 == (side > 0 ? 2 : 7) && !a[x1][y1 + side];
    case KNIGHT:
        return (dx == 1 && dy == 2) || (dx == 2 && dy == 1);
    case BISHOP:
        return dx == dy && clear_between(x1, y1, x2, y2);
    case ROOK:
        return (dx == 0 || dy == 0) && clear_between(x1, y1, x2, y2);
    case QUEEN:
        return (dx == dy || dx == 0 || dy == 0) && clear_between(x1, y1, x2, y2);
    default:
        return dx <= 1 && dy <= 1;
    }
}

static int attacked(int x, int y, int by) {
    for (int i = 1; i <= 8; i++)
        for (int j = 1; j <= 8; j++)
            if (a[i][j] * by > 0 && can_move(i, j, x, y, 1)) return 1;
    return 0;
}

static int in_check(int side) {
    for (int x = 1; x <= 8; x++)
        for (int y = 1; y <= 8; y++)
            if (a[x][y] == side * KING) return attacked(x, y, -side);
    return 0;
}

/* Has any move before this one left the square or come to it? */
static int touched(int x, int y, int now) {
    for (int i = 0; i < now; i++) {
        if (game[i].x1 == x && game[i].y1 == y) return 1;
        if (game[i].x2 == x && game[i].y2 == y) return 1;
    }
    return 0;
}

static int is_en_passant(int now) {
    if (now == 0) return 0;
    Move m = game[now], last = game[now - 1];
    if (m.kind != PAWN || last.kind != PAWN) return 0;
    if (abs(last.y2 - last.y1) != 2) return 0;
    return m.x2 == last.x2 && m.y2 == (last.y1 + last.y2) / 2;
}

static int play(int now) {
    Move m = game[now];
    int side = now % 2 == 0 ? 1 : -1;
    int taken = 0;
    if (m.wing) {
        int y = m.y1, corner = m.wing > 0 ? 8 : 1;
        if (a[5][y] != side * KING || a[corner][y] != side * ROOK) return 3;
        if (!clear_between(5, y, corner, y)) return 3;
        int moved = touched(5, y, now) || touched(corner, y, now);
        int unsafe = attacked(5, y, -side) || attacked(5 + m.wing, y, -side);
        a[5][y] = a[corner][y] = 0;
        a[m.x2][y] = side * KING;
        a[5 + m.wing][y] = side * ROOK;
        if (in_check(side)) return 2;
        if (moved || unsafe) return 3;
    } else {
        int promotes = m.kind == PAWN && (m.y2 == 8 || m.y2 == 1);
        int passant = is_en_passant(now);
        if (a[m.x1][m.y1] != side * m.kind) return 1;
        if (a[m.x2][m.y2] * side > 0) return 1;
        if (m.becomes && (!promotes || m.becomes == KING)) return 1;
        taken = a[m.x2][m.y2] != 0 || passant;
        if (!can_move(m.x1, m.y1, m.x2, m.y2, taken)) return 1;
        if (passant) a[m.x2][m.y1] = 0;
        a[m.x1][m.y1] = 0;
        a[m.x2][m.y2] = side * (m.becomes ? m.becomes : m.kind);
        if (in_check(side)) return 2;
        if (promotes && !m.becomes) return 4;
    }
    int check = in_check(-side);
    if (taken && !m.says_take) return 5;
    if (check && !m.says_check) return 6;
    if (!taken && m.says_take) return 7;
    if (!check && m.says_check) return 8;
    return 0;
}

static int kind_at(const char *s) {
    for (int k = KING; k >= KNIGHT; k--)
        if (!strncmp(s, letter[k], strlen(letter[k]))) return k;
    return NONE;
}

static Move parse(const char *word, int white) {
    Move m = {0};
    m.says_take = strchr(word, ':') != NULL;
    m.says_check = strpbrk(word, "+X") != NULL;
    if (word[0] == '0') {
        m.wing = strstr(word, "0-0-0") ? -1 : 1;
        m.kind = KING;
        m.x1 = 5;
        m.x2 = 5 + 2 * m.wing;
        m.y1 = m.y2 = white ? 1 : 8;
        return m;
    }
    m.kind = kind_at(word);
    word += strlen(letter[m.kind]);
    if (m.kind == NONE) m.kind = PAWN;
    m.x1 = word[0] - 'a' + 1;
    m.y1 = word[1] - '0';
    m.x2 = word[3] - 'a' + 1;
    m.y2 = word[4] - '0';
    m.becomes = kind_at(word + 5);
    return m;
}

void solve(const char *input, char *output) {
    static const int row[] = {ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK};
    char word[32];
    while (*input) {
        int len = strcspn(input, " \n");
        memcpy(word, input, len);
        word[len] = 0;
        input += len;
        input += strspn(input, " \n");
        if (len == 0 || word[len - 1] == '.') continue;
        game[plies] = parse(word, plies % 2 == 0);
        plies++;
    }
    for (int x = 1; x <= 8; x++) {
        a[x][1] = row[x - 1];
        a[x][2] = PAWN;
        a[x][7] = -PAWN;
        a[x][8] = -row[x - 1];
    }
    for (int i = 0; i < plies; i++) {
        int error = play(i);
        if (error) {
            sprintf(output, "Ход %s #%d. %s.\n", i % 2 ? "черных" : "белых", i / 2 + 1, verdict[error - 1]);
            return;
        }
    }
    for (int y = 8; y >= 1; y--) {
        for (int x = 1; x <= 8; x++) {
            int k = abs(a[x][y]);
            if (k == NONE) output += sprintf(output, "...");
            else output += sprintf(output, "%s%s%s", a[x][y] > 0 ? "Б" : "Ч", letter[k], k == KING ? "" : ".");
        }
        output += sprintf(output, "\n");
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
