
// One move as written. Pieces are K, Q, R, B, N and P; squares count from a1 = 0 to h8 = 63.
struct Record {
    int castling = 0;  // The king's direction: 1 for short, -1 for long.
    char piece = 'P', promotion = 0;
    int from = 0, to = 0;
    bool capture = false, check = false, mate = false;
};

// The king stands before the knight, whose letter begins the king's.
const std::string PIECES = "KQRBNP";
const char *const LETTERS[] = {"Кр", "Ф", "Л", "С", "К", "п"};

inline void take_piece(Text &word, char &piece) {
    for (int index = 0; PIECES[index] != 'P'; index++)
        if (take(word, decode(LETTERS[index]))) {
            piece = PIECES[index];
            return;
        }
}

inline bool take_square(Text &word, int &square) {
    if (word.size() < 2 || word[0] < 'a' || word[0] > 'h' || word[1] < '1' || word[1] > '8') return false;
    square = (word[1] - '1') * 8 + word[0] - 'a';
    word.erase(0, 2);
    return true;
}

inline bool read_record(Text word, Record &record) {
    record.castling = take(word, U"0-0-0") ? -1 : take(word, U"0-0");
    if (!record.castling) {
        take_piece(word, record.piece);
        if (!take_square(word, record.from)) return false;
        record.capture = take(word, U":");
        if (!(record.capture || take(word, U"-")) || !take_square(word, record.to)) return false;
        take_piece(word, record.promotion);
    }
    record.mate = take(word, U"X");
    record.check = record.mate || take(word, U"+");
    return word.empty();
}
