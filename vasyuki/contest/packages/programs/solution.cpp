// New Vasyuki: the jury's solution. It reads input.txt and writes output.txt, or uses the standard streams
// if there is no input.txt. The input may be in UTF-8 or cp1251; the output is in UTF-8.
#include "text.h"
#include "record.h"

const char *const MESSAGES[] = {
    "", "Ход невозможен", "Король оказался под шахом", "Нарушение правил рокировки",
    "Пешка не превратилась в фигуру", "Не указано взятие", "Не указан шах или мат", "Нет взятия",
    "Нет шаха или мата",
};

// White's pieces are capitals, Black's are small letters, and an empty square is a full stop.
std::string board = "RNBQKBNRPPPPPPPP" + std::string(32, '.') + "pppppppprnbqkbnr";
bool touched[64];  // Whether a move has begun or ended on the square.
int skipped = -1;  // The square that a pawn jumped over on the last move.

char of_side(char piece, bool white) { return white ? piece : char(piece | 32); }
char kind_on(int square) { return char(board[square] & ~32); }
bool is_on_side(int square, bool white) { return board[square] != '.' && (board[square] < 'a') == white; }

bool is_clear_between(int from, int to) {
    int step = (to - from) / std::max(std::abs(to % 8 - from % 8), std::abs(to / 8 - from / 8));
    for (int square = from + step; square != to; square += step)
        if (board[square] != '.') return false;
    return true;
}

bool attacks(int from, int to) {
    int files = std::abs(to % 8 - from % 8), ranks = std::abs(to / 8 - from / 8);
    char kind = kind_on(from);
    if (from == to) return false;
    if (kind == 'P') return files == 1 && ranks == 1 && (to > from) == (board[from] == 'P');
    if (kind == 'N') return files * ranks == 2;
    if (kind == 'K') return files < 2 && ranks < 2;
    return ((kind != 'B' && files * ranks == 0) || (kind != 'R' && files == ranks)) && is_clear_between(from, to);
}

bool is_attacked(int square, bool by_white) {
    for (int from = 0; from < 64; from++)
        if (is_on_side(from, by_white) && attacks(from, square)) return true;
    return false;
}

bool is_in_check(bool white) { return is_attacked(int(board.find(of_side('K', white))), !white); }

void carry(int from, int to) {
    board[to] = board[from];
    board[from] = '.';
    touched[from] = touched[to] = true;
}

// Returns the number of the first message that applies, or 0. A violation ends the game, so no move is undone.
int play(const Record &move, bool white) {
    int from = move.from, to = move.to, forward = white ? 8 : -8, en_passant = skipped;
    bool captures = false, promotes = false, may_castle = true;
    skipped = -1;
    if (move.castling) {
        int king = white ? 4 : 60, rook = move.castling > 0 ? king + 3 : king - 4, crossed = king + move.castling;
        if (board[king] != of_side('K', white) || board[rook] != of_side('R', white) || !is_clear_between(king, rook))
            return 3;
        may_castle = !touched[king] && !touched[rook] && !is_in_check(white) && !is_attacked(crossed, !white);
        carry(king, crossed + move.castling);
        carry(rook, crossed);
    } else {
        bool is_pawn = move.piece == 'P';
        captures = board[to] != '.';
        promotes = is_pawn && to / 8 == (white ? 7 : 0);
        if (board[from] != of_side(move.piece, white) || is_on_side(to, white)) return 1;
        if (move.promotion && (!promotes || move.promotion == 'K')) return 1;
        if (!is_pawn || captures) {
            if (!attacks(from, to)) return 1;
        } else if (to == en_passant && attacks(from, to)) {
            board[to - forward] = '.';
            captures = true;
        } else if (to == from + 2 * forward && !touched[from] && is_clear_between(from, to)) {
            skipped = from + forward;
        } else if (to != from + forward) {
            return 1;
        }
        carry(from, to);
        if (move.promotion) board[to] = of_side(move.promotion, white);
    }
    bool checks = is_in_check(!white);
    if (is_in_check(white)) return 2;
    if (!may_castle) return 3;
    if (promotes && !move.promotion) return 4;
    if (captures && !move.capture) return 5;
    if (checks && !move.check) return 6;
    if (move.capture && !captures) return 7;
    if (move.check && !checks) return 8;
    return 0;
}

bool read_game(Text text, std::vector<Record> &game) {
    game.clear();
    take(text, U"\uFEFF");
    for (const Text &word : split(text, U" \t\r\n")) {
        if (word.empty() || word.back() == '.') continue;
        game.emplace_back();
        if (!read_record(word, game.back())) return false;
    }
    return true;
}

std::string verdict(const std::vector<Record> &game) {
    for (size_t ply = 0; ply < game.size(); ply++)
        if (int message = play(game[ply], ply % 2 == 0))
            return (ply % 2 ? "Ход черных #" : "Ход белых #") + std::to_string(ply / 2 + 1) + ". " + MESSAGES[message] + ".\n";
    std::string drawing;
    for (int cell = 0; cell < 64; cell++) {
        int square = cell ^ 56;
        if (board[square] == '.') drawing += "...";
        else drawing += std::string(is_on_side(square, true) ? "Б" : "Ч") + LETTERS[PIECES.find(kind_on(square))] + (kind_on(square) == 'K' ? "" : ".");
        if (cell % 8 == 7) drawing += '\n';
    }
    return drawing;
}

int main() {
    std::FILE *input = std::fopen("input.txt", "rb");
    std::string bytes = read_all(input ? input : stdin);
    std::vector<Record> game;
    // The encoding is the first in which every word is a move.
    for (int encoding = 0; encoding < ENCODINGS; encoding++)
        if (read_game(decode(bytes, encoding), game)) {
            std::FILE *output = input ? std::fopen("output.txt", "wb") : stdout;
            return !output || std::fputs(verdict(game).c_str(), output) == EOF;
        }
    std::fputs("the input is not a game in the statement's notation\n", stderr);
    return 1;
}
