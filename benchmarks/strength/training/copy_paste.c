/* Everything is written out for White and pasted for Black, with its own code for attacks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char b[8][8]; /* b[rank][file]; White is upper case, '.' is empty */
int wk_moved, wra_moved, wrh_moved, bk_moved, bra_moved, brh_moved;
int w_jump, b_jump; /* the file of the pawn that has just jumped, or -1 */
int r1, c1, r2, c2, colon, plus, castle, took;
char fig, promo;

int is_white(char c) { return c >= 'A' && c <= 'Z'; }
int is_black(char c) { return c >= 'a' && c <= 'z'; }

char at(int r, int c) {
    if (r < 0 || r > 7 || c < 0 || c > 7) return '#';
    return b[r][c];
}

char ray(int r, int c, int dr, int dc) {
    do {
        r += dr;
        c += dc;
    } while (at(r, c) == '.');
    return at(r, c);
}

int white_hits(int r, int c) {
    if (at(r - 1, c - 1) == 'P' || at(r - 1, c + 1) == 'P') return 1;
    for (int i = -2; i <= 2; i++)
        for (int j = -2; j <= 2; j++)
            if (abs(i * j) == 2 && at(r + i, c + j) == 'N') return 1;
    for (int i = -1; i <= 1; i++)
        for (int j = -1; j <= 1; j++) {
            if (i == 0 && j == 0) continue;
            if (at(r + i, c + j) == 'K') return 1;
            char f = ray(r, c, i, j);
            if (f == 'Q') return 1;
            if (f == 'R' && i * j == 0) return 1;
            if (f == 'B' && i * j != 0) return 1;
        }
    return 0;
}

int black_hits(int r, int c) {
    if (at(r + 1, c - 1) == 'p' || at(r + 1, c + 1) == 'p') return 1;
    for (int i = -2; i <= 2; i++)
        for (int j = -2; j <= 2; j++)
            if (abs(i * j) == 2 && at(r + i, c + j) == 'n') return 1;
    for (int i = -1; i <= 1; i++)
        for (int j = -1; j <= 1; j++) {
            if (i == 0 && j == 0) continue;
            if (at(r + i, c + j) == 'k') return 1;
            char f = ray(r, c, i, j);
            if (f == 'q') return 1;
            if (f == 'r' && i * j == 0) return 1;
            if (f == 'b' && i * j != 0) return 1;
        }
    return 0;
}

int white_in_check(void) {
    for (int r = 0; r < 8; r++)
        for (int c = 0; c < 8; c++)
            if (b[r][c] == 'K') return black_hits(r, c);
    return 0;
}

int black_in_check(void) {
    for (int r = 0; r < 8; r++)
        for (int c = 0; c < 8; c++)
            if (b[r][c] == 'k') return white_hits(r, c);
    return 0;
}

int piece_goes(void) {
    int dr = abs(r2 - r1), dc = abs(c2 - c1);
    if (fig == 'N') return dr * dc == 2;
    if (fig == 'K') return dr <= 1 && dc <= 1;
    if (fig == 'R' && dr != 0 && dc != 0) return 0;
    if (fig == 'B' && dr != dc) return 0;
    if (fig == 'Q' && dr != 0 && dc != 0 && dr != dc) return 0;
    int sr = (r2 > r1) - (r2 < r1), sc = (c2 > c1) - (c2 < c1);
    for (int r = r1 + sr, c = c1 + sc; r != r2 || c != c2; r += sr, c += sc)
        if (b[r][c] != '.') return 0;
    return 1;
}

int white_short(void) {
    if (b[0][4] != 'K' || b[0][7] != 'R') return 3;
    if (b[0][5] != '.' || b[0][6] != '.') return 3;
    int bad = wk_moved || wrh_moved || black_hits(0, 4) || black_hits(0, 5);
    b[0][4] = '.'; b[0][7] = '.'; b[0][6] = 'K'; b[0][5] = 'R';
    if (black_hits(0, 6)) return 2;
    wk_moved = 1;
    return bad ? 3 : 0;
}

int white_long(void) {
    if (b[0][4] != 'K' || b[0][0] != 'R') return 3;
    if (b[0][3] != '.' || b[0][2] != '.' || b[0][1] != '.') return 3;
    int bad = wk_moved || wra_moved || black_hits(0, 4) || black_hits(0, 3);
    b[0][4] = '.'; b[0][0] = '.'; b[0][2] = 'K'; b[0][3] = 'R';
    if (black_hits(0, 2)) return 2;
    wk_moved = 1;
    return bad ? 3 : 0;
}

int black_short(void) {
    if (b[7][4] != 'k' || b[7][7] != 'r') return 3;
    if (b[7][5] != '.' || b[7][6] != '.') return 3;
    int bad = bk_moved || brh_moved || white_hits(7, 4) || white_hits(7, 5);
    b[7][4] = '.'; b[7][7] = '.'; b[7][6] = 'k'; b[7][5] = 'r';
    if (white_hits(7, 6)) return 2;
    bk_moved = 1;
    return bad ? 3 : 0;
}

int black_long(void) {
    if (b[7][4] != 'k' || b[7][0] != 'r') return 3;
    if (b[7][3] != '.' || b[7][2] != '.' || b[7][1] != '.') return 3;
    int bad = bk_moved || bra_moved || white_hits(7, 4) || white_hits(7, 3);
    b[7][4] = '.'; b[7][0] = '.'; b[7][2] = 'k'; b[7][3] = 'r';
    if (white_hits(7, 2)) return 2;
    bk_moved = 1;
    return bad ? 3 : 0;
}

int white_move(void) {
    if (b[r1][c1] != fig || is_white(b[r2][c2])) return 1;
    if (promo && (fig != 'P' || r2 != 7 || promo == 'K')) return 1;
    took = is_black(b[r2][c2]);
    if (fig == 'P') {
        if (c1 == c2 && r2 == r1 + 1) {
            if (took) return 1;
        } else if (c1 == c2 && r1 == 1 && r2 == 3) {
            if (took || b[2][c1] != '.') return 1;
            w_jump = c1;
        } else if (abs(c1 - c2) == 1 && r2 == r1 + 1) {
            if (!took) {
                if (r1 != 4 || c2 != b_jump) return 1;
                b[4][c2] = '.';
                took = 1;
            }
        } else return 1;
    } else if (!piece_goes()) return 1;
    b[r1][c1] = '.';
    b[r2][c2] = promo ? promo : fig;
    if (fig == 'K') wk_moved = 1;
    if (r1 == 0 && c1 == 0) wra_moved = 1;
    if (r1 == 0 && c1 == 7) wrh_moved = 1;
    if (r2 == 7 && c2 == 0) bra_moved = 1;
    if (r2 == 7 && c2 == 7) brh_moved = 1;
    if (white_in_check()) return 2;
    if (fig == 'P' && r2 == 7 && !promo) return 4;
    return 0;
}

int black_move(void) {
    if (b[r1][c1] != fig + 32 || is_black(b[r2][c2])) return 1;
    if (promo && (fig != 'P' || r2 != 0 || promo == 'K')) return 1;
    took = is_white(b[r2][c2]);
    if (fig == 'P') {
        if (c1 == c2 && r2 == r1 - 1) {
            if (took) return 1;
        } else if (c1 == c2 && r1 == 6 && r2 == 4) {
            if (took || b[5][c1] != '.') return 1;
            b_jump = c1;
        } else if (abs(c1 - c2) == 1 && r2 == r1 - 1) {
            if (!took) {
                if (r1 != 3 || c2 != w_jump) return 1;
                b[3][c2] = '.';
                took = 1;
            }
        } else return 1;
    } else if (!piece_goes()) return 1;
    b[r1][c1] = '.';
    b[r2][c2] = (promo ? promo : fig) + 32;
    if (fig == 'K') bk_moved = 1;
    if (r1 == 7 && c1 == 0) bra_moved = 1;
    if (r1 == 7 && c1 == 7) brh_moved = 1;
    if (r2 == 0 && c2 == 0) wra_moved = 1;
    if (r2 == 0 && c2 == 7) wrh_moved = 1;
    if (black_in_check()) return 2;
    if (fig == 'P' && r2 == 0 && !promo) return 4;
    return 0;
}

int white_turn(void) {
    int e;
    w_jump = -1;
    took = 0;
    if (castle == 1) e = white_short();
    else if (castle == 2) e = white_long();
    else e = white_move();
    if (e) return e;
    if (took && !colon) return 5;
    if (black_in_check() && !plus) return 6;
    if (colon && !took) return 7;
    if (plus && !black_in_check()) return 8;
    return 0;
}

int black_turn(void) {
    int e;
    b_jump = -1;
    took = 0;
    if (castle == 1) e = black_short();
    else if (castle == 2) e = black_long();
    else e = black_move();
    if (e) return e;
    if (took && !colon) return 5;
    if (white_in_check() && !plus) return 6;
    if (colon && !took) return 7;
    if (plus && !white_in_check()) return 8;
    return 0;
}

const char *p;

char read_figure(void) {
    if (strncmp(p, "Кр", 4) == 0) { p += 4; return 'K'; }
    if (strncmp(p, "Ф", 2) == 0) { p += 2; return 'Q'; }
    if (strncmp(p, "Л", 2) == 0) { p += 2; return 'R'; }
    if (strncmp(p, "С", 2) == 0) { p += 2; return 'B'; }
    if (strncmp(p, "К", 2) == 0) { p += 2; return 'N'; }
    return 0;
}

void read_move(void) {
    castle = 0;
    colon = 0;
    plus = 0;
    if (strncmp(p, "0-0-0", 5) == 0) {
        castle = 2;
        p += 5;
    } else if (strncmp(p, "0-0", 3) == 0) {
        castle = 1;
        p += 3;
    } else {
        fig = read_figure();
        if (!fig) fig = 'P';
        c1 = p[0] - 'a';
        r1 = p[1] - '1';
        colon = p[2] == ':';
        c2 = p[3] - 'a';
        r2 = p[4] - '1';
        p += 5;
        promo = read_figure();
    }
    if (*p == '+' || *p == 'X') {
        plus = 1;
        p++;
    }
}

int more(void) {
    while (*p == ' ' || *p == '\n') p++;
    return *p != 0;
}

const char *msg[] = {"", "Ход невозможен", "Король оказался под шахом", "Нарушение правил рокировки",
                     "Пешка не превратилась в фигуру", "Не указано взятие", "Не указан шах или мат",
                     "Нет взятия", "Нет шаха или мата"};

void solve(const char *input, char *output) {
    memset(b, '.', sizeof b);
    memcpy(b[0], "RNBQKBNR", 8);
    memcpy(b[1], "PPPPPPPP", 8);
    memcpy(b[6], "pppppppp", 8);
    memcpy(b[7], "rnbqkbnr", 8);
    w_jump = b_jump = -1;
    p = input;
    for (int n = 1; more(); n++) {
        while (*p != ' ') p++;
        more();
        read_move();
        int e = white_turn();
        if (e) {
            sprintf(output, "Ход белых #%d. %s.\n", n, msg[e]);
            return;
        }
        if (!more()) break;
        read_move();
        e = black_turn();
        if (e) {
            sprintf(output, "Ход черных #%d. %s.\n", n, msg[e]);
            return;
        }
    }
    output[0] = 0;
    for (int r = 7; r >= 0; r--) {
        for (int c = 0; c < 8; c++)
            switch (b[r][c]) {
            case 'P': strcat(output, "Бп."); break;
            case 'N': strcat(output, "БК."); break;
            case 'B': strcat(output, "БС."); break;
            case 'R': strcat(output, "БЛ."); break;
            case 'Q': strcat(output, "БФ."); break;
            case 'K': strcat(output, "БКр"); break;
            case 'p': strcat(output, "Чп."); break;
            case 'n': strcat(output, "ЧК."); break;
            case 'b': strcat(output, "ЧС."); break;
            case 'r': strcat(output, "ЧЛ."); break;
            case 'q': strcat(output, "ЧФ."); break;
            case 'k': strcat(output, "ЧКр"); break;
            default: strcat(output, "...");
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
