// New Васюки: a solution with one slip, in C++11.
//
// Encoding: reads input.txt and writes output.txt in UTF-8. With MSVC, compile it with /utf-8.
// Slip: it keeps only "has moved" flags for castling. A rook captured at home has never moved, so the king
// castles with another rook that took its place (it does check that a rook stands there).

#include <cctype>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace {

// The board is 16 cells wide and only its left half is used, so a step off the edge sets one of two bits.
const int RANK = 16, CELLS = 8 * RANK, OFF_BOARD = 0x88, NOWHERE = -1;
const char EMPTY = '.';

const std::map<char, std::string> NAMES = {
    {'K', "Кр"}, {'Q', "Ф"}, {'R', "Л"}, {'B', "С"}, {'N', "К"}, {'P', "п"},
};
const std::map<char, std::vector<int>> STEPS = {
    {'K', {1, RANK - 1, RANK, RANK + 1}},
    {'Q', {1, RANK - 1, RANK, RANK + 1}},
    {'R', {1, RANK}},
    {'B', {RANK - 1, RANK + 1}},
    {'N', {RANK - 2, RANK + 2, 2 * RANK - 1, 2 * RANK + 1}},
};

// White's pieces are capital letters and Black's are small ones.
bool isWhite(char piece) { return std::isupper(piece) != 0; }
char kindOf(char piece) { return static_cast<char>(std::toupper(piece)); }
char pieceOf(char kind, bool white) { return white ? kind : static_cast<char>(std::tolower(kind)); }
int forward(bool white) { return white ? RANK : -RANK; }
int cellAt(const std::string& word, std::size_t at) { return word[at] - 'a' + (word[at + 1] - '1') * RANK; }

class Game {
public:
    Game() : cells(CELLS, EMPTY) {
        cells.replace(0, 8, "RNBQKBNR").replace(RANK, 8, "PPPPPPPP");
        cells.replace(7 * RANK, 8, "rnbqkbnr").replace(6 * RANK, 8, "pppppppp");
    }

    // Returns the message of the violation, or an empty string for a legal move.
    std::string play(const std::string& word, bool white) {
        captured = false;
        const std::string fault = word[0] == '0' ? castle(word.find("0-0-0") == 0, white) : move(word, white);
        if (!fault.empty()) return fault;
        const bool checked = inCheck(!white);
        const bool saysCapture = word.find(':') != std::string::npos;
        const bool saysCheck = word.back() == '+' || word.back() == 'X';
        if (captured && !saysCapture) return "Не указано взятие";
        if (checked && !saysCheck) return "Не указан шах или мат";
        if (!captured && saysCapture) return "Нет взятия";
        if (!checked && saysCheck) return "Нет шаха или мата";
        return "";
    }

    void print(std::ostream& output) const {
        for (int rank = 7; rank >= 0; --rank) {
            for (char piece : cells.substr(rank * RANK, 8)) {
                if (piece == EMPTY) {
                    output << "...";
                } else {
                    output << (isWhite(piece) ? "Б" : "Ч") << NAMES.at(kindOf(piece));
                    if (kindOf(piece) != 'K') output << '.';
                }
            }
            output << '\n';
        }
    }

private:
    std::string cells;
    // By colour and cell. The slip: a flag is set when a king or rook leaves, but not when one is captured.
    bool hasMoved[2][CELLS] = {};
    int skipped = NOWHERE;
    bool captured = false;

    bool belongs(int cell, bool white) const { return cells[cell] != EMPTY && isWhite(cells[cell]) == white; }

    bool hits(int from, int to) const {
        const char kind = kindOf(cells[from]);
        if (kind == 'P') return std::abs(to - from - forward(isWhite(cells[from]))) == 1;
        for (int step : STEPS.at(kind)) {
            for (int way : {step, -step}) {
                for (int cell = from + way; !(cell & OFF_BOARD); cell += way) {
                    if (cell == to) return true;
                    if (cells[cell] != EMPTY || kind == 'K' || kind == 'N') break;
                }
            }
        }
        return false;
    }

    bool threatened(int cell, bool white) const {
        for (int from = 0; from < CELLS; ++from) {
            if (belongs(from, !white) && hits(from, cell)) return true;
        }
        return false;
    }

    bool inCheck(bool white) const { return threatened(static_cast<int>(cells.find(pieceOf('K', white))), white); }

    bool reaches(int from, int to, bool white) const {
        if (cells[to] != EMPTY) return belongs(to, !white) && hits(from, to);
        if (kindOf(cells[from]) != 'P') return hits(from, to);
        const int ahead = from + forward(white);
        const bool onFirstSquare = from / RANK == (white ? 1 : 6);
        return to == ahead || (to == skipped && hits(from, to)) ||
               (to == ahead + forward(white) && onFirstSquare && cells[ahead] == EMPTY);
    }

    void shift(int from, int to) {
        const char piece = cells[from];
        if (kindOf(piece) == 'K' || kindOf(piece) == 'R') hasMoved[isWhite(piece)][from] = true;
        cells[to] = piece;
        cells[from] = EMPTY;
        skipped = NOWHERE;
    }

    std::string castle(bool isLong, bool white) {
        const int king = (white ? 0 : 7 * RANK) + 4, rook = king + (isLong ? -4 : 3), way = isLong ? -1 : 1;
        const std::string refusal = "Нарушение правил рокировки";
        if (cells[king] != pieceOf('K', white) || cells[rook] != pieceOf('R', white) || !hits(rook, king)) {
            return refusal;
        }
        const bool unmoved = !hasMoved[white][king] && !hasMoved[white][rook];
        const bool allowed = unmoved && !inCheck(white) && !threatened(king + way, white);
        shift(king, king + 2 * way);
        shift(rook, king + way);
        if (inCheck(white)) return "Король оказался под шахом";
        return allowed ? "" : refusal;
    }

    std::string move(std::string word, bool white) {
        if (!NAMES.count(word[0])) word.insert(0, "P");
        const char kind = word[0], promotion = word.size() > 6 && NAMES.count(word[6]) ? word[6] : EMPTY;
        const int from = cellAt(word, 1), to = cellAt(word, 4);
        const bool promotes = kind == 'P' && to / RANK == (white ? 7 : 0);
        if (cells[from] != pieceOf(kind, white) || !reaches(from, to, white) || promotion == 'K' ||
            (promotion != EMPTY && !promotes)) {
            return "Ход невозможен";
        }
        const int victim = kind == 'P' && to == skipped ? to - forward(white) : to;
        captured = cells[victim] != EMPTY;
        cells[victim] = EMPTY;
        shift(from, to);
        if (kind == 'P' && std::abs(to - from) == 2 * RANK) skipped = from + forward(white);
        if (inCheck(white)) return "Король оказался под шахом";
        if (promotes) {
            if (promotion == EMPTY) return "Пешка не превратилась в фигуру";
            cells[to] = pieceOf(promotion, white);
        }
        return "";
    }
};

void replaceAll(std::string& text, const std::string& from, char to) {
    for (std::size_t index = 0; (index = text.find(from, index)) != std::string::npos;) {
        text.replace(index, from.size(), 1, to);
    }
}

// With one byte to a letter, the parts of a move stand at fixed places.
std::string toAscii(std::string text) {
    replaceAll(text, "\xC2\xA0", ' ');
    for (char kind : std::string("KQRBN")) replaceAll(text, NAMES.at(kind), kind);
    return text;
}

}  // namespace

int main() {
    std::ifstream input("input.txt", std::ios::binary);
    std::ofstream output("output.txt", std::ios::binary);
    if (!input || !output) return EXIT_FAILURE;
    std::istringstream words(toAscii({std::istreambuf_iterator<char>(input), std::istreambuf_iterator<char>()}));

    Game game;
    int number = 0;
    bool white = true;
    for (std::string word; words >> word;) {
        if (word.back() == '.') continue;
        if (white) ++number;
        const std::string fault = game.play(word, white);
        if (!fault.empty()) {
            output << "Ход " << (white ? "белых" : "черных") << " #" << number << ". " << fault << ".\n";
            return EXIT_SUCCESS;
        }
        white = !white;
    }
    game.print(output);
}
