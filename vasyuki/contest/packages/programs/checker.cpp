// New Vasyuki: the checker. Line ends, trailing spaces and the encoding of the output do not matter.
#if defined(__has_include) && !defined(KATTIS)
#if __has_include("testlib.h")
#include "testlib.h"
#define WITH_TESTLIB
#endif
#endif
#include "text.h"

enum Outcome { ACCEPTED, WRONG, NO_OUTPUT, NO_ANSWER };
const char *const COMMENTS[] = {
    "the output matches the answer", "the output differs from the answer", "there is no output file",
    "the answer file holds neither a board nor a message",
};

std::string read_file(const std::string &name) {
    std::FILE *file = std::fopen(name.c_str(), "rb");
    return file ? read_all(file) : "";
}

std::vector<Text> significant_lines(Text text) {
    take(text, U"\uFEFF");
    // CR CR LF is what a program gives that prints CR LF to a text stream on Windows.
    for (Text line_end : {U"\r\r\n", U"\r\n"}) {
        Text plain;
        for (size_t at = 0; at < text.size(); at++) {
            if (text.compare(at, line_end.size(), line_end) == 0) at += line_end.size() - 1;
            plain += text[at];
        }
        text = plain;
    }
    std::vector<Text> lines = split(text.erase(text.find_last_not_of(U" \t\r\n") + 1), U"\r\n");
    for (Text &line : lines) line.erase(line.find_last_not_of(U" \t") + 1);
    return lines;
}

Outcome compare(const std::string &output, const std::string &answer) {
    for (int encoding = 0; encoding < ENCODINGS; encoding++) {
        Text expected = decode(answer, encoding);
        // Every answer is a message or a board with a white king, which shows its encoding.
        if (expected.find(decode("Ход ")) == Text::npos && expected.find(decode("БКр")) == Text::npos) continue;
        for (int other = 0; other < ENCODINGS; other++)
            if (significant_lines(decode(output, other)) == significant_lines(expected)) return ACCEPTED;
        return WRONG;
    }
    return NO_ANSWER;
}

#if defined(KATTIS)

// checker INPUT ANSWER FEEDBACK_FOLDER < OUTPUT
int main(int argc, char *argv[]) {
    if (argc < 4) return 1;
    Outcome outcome = compare(read_all(stdin), read_file(argv[2]));
    if (std::FILE *feedback = std::fopen((std::string(argv[3]) + "/judgemessage.txt").c_str(), "w"))
        std::fprintf(feedback, "%s\n", COMMENTS[outcome]);
    return outcome == ACCEPTED ? 42 : outcome == WRONG ? 43 : 1;
}

#elif defined(WITH_TESTLIB)

// Each system's own testlib.h knows its arguments and exit codes. The files are read past it, since it can
// take the byte 0xFF, a letter in cp1251, for the end of a file. DOMjudge's has the output on standard input.
int main(int argc, char *argv[]) {
    std::string piped = std::strstr(VERSION, "DOMJUDGE") ? read_all(stdin) : "";
    registerTestlibCmd(argc, argv);
    Outcome outcome = compare(ouf.stdfile ? piped : read_file(ouf.name), read_file(ans.name));
    while (!ouf.seekEof()) ouf.skipChar();
    quitf(outcome == ACCEPTED ? _ok : outcome == WRONG ? _wa : _fail, "%s", COMMENTS[outcome]);
}

#else

// checker [--testset NAME] [--group NAME] INPUT OUTPUT ANSWER [REPORT [-appes]], with testlib's exit codes.
int main(int argc, char *argv[]) {
    std::vector<std::string> words;
    for (int at = 1; at < argc; at++) {
        std::string word = argv[at];
        if (word == "--testset" || word == "--group") at++;
        else words.push_back(word);
    }
    if (words.size() < 3) {
        std::fputs("FAIL usage: check INPUT OUTPUT ANSWER [REPORT [-appes]]\n", stderr);
        return 3;
    }
    Outcome outcome = compare(read_file(words[1]), read_file(words[2]));
    if (outcome == WRONG && !std::fopen(words[1].c_str(), "rb")) outcome = NO_OUTPUT;
    const char *const labels[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
    const char *const outcomes[] = {"accepted", "wrong-answer", "presentation-error", "fail"};
    std::fprintf(stderr, "%s %s\n", labels[outcome], COMMENTS[outcome]);

    // In the report's place ejudge may name a test's .inf file, which must stay as it is.
    bool has_report = words.size() > 3 && words[3].rfind(".inf") + 4 != std::max<size_t>(words[3].size(), 4);
    if (std::FILE *report = has_report ? std::fopen(words[3].c_str(), "w") : nullptr) {
        if (words.back() == "-appes" || words.back() == "-APPES")
            std::fprintf(report, "<?xml version=\"1.0\"?><result outcome=\"%s\">%s</result>\n", outcomes[outcome], COMMENTS[outcome]);
        else
            std::fprintf(report, "%s\n", COMMENTS[outcome]);
    }
    return outcome;
}

#endif
