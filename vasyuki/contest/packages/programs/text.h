#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

// The programs of this package need only Russian letters and ASCII. Any other sign is read as U+FFFD.
typedef std::u32string Text;

enum Encoding { UTF_8, CP1251, UTF_16_LE, UTF_16_BE, CP866, KOI8_R, ENCODINGS };

inline std::string read_all(std::FILE *file) {
    std::string bytes;
    for (int byte; (byte = std::fgetc(file)) != EOF;) bytes += char(byte);
    return bytes;
}

inline char32_t russian_letter(unsigned byte, int encoding) {
    const char32_t A = 0x410, small_a = 0x430;
    const int koi8_order[] = {30, 0,  1,  22, 4,  5,  20, 3, 21, 8,  9, 10, 11, 12, 13, 14,
                              15, 31, 16, 17, 18, 19, 6,  2, 28, 27, 7, 24, 29, 25, 23, 26};
    if (encoding == CP1251 && byte >= 0xC0) return A + byte - 0xC0;
    if (encoding == CP866 && byte < 0xB0) return A + byte - 0x80;
    if (encoding == CP866 && byte >> 4 == 0xE) return small_a + 16 + byte - 0xE0;
    if (encoding == KOI8_R && byte >= 0xC0) return (byte < 0xE0 ? small_a : A) + koi8_order[byte % 32];
    return 0xFFFD;
}

inline Text decode(const std::string &bytes, int encoding = UTF_8) {
    Text text;
    for (size_t at = 0; at < bytes.size(); at++) {
        unsigned byte = (unsigned char)bytes[at], next = (unsigned char)bytes[at + 1];
        if (encoding == UTF_16_LE || encoding == UTF_16_BE) {
            text += ++at == bytes.size() ? 0xFFFD : encoding == UTF_16_LE ? next << 8 | byte : byte << 8 | next;
        } else if (byte < 0x80) {
            text += byte;
        } else if (encoding == UTF_8 && byte >> 1 == 0xD0 >> 1 && next >> 6 == 2) {
            text += (byte & 31) << 6 | (next & 63);
            at++;
        } else if (encoding == UTF_8 && bytes.compare(at, 3, "\xEF\xBB\xBF") == 0) {
            text += 0xFEFF;
            at += 2;
        } else {
            text += russian_letter(byte, encoding);
        }
    }
    return text;
}

inline bool take(Text &text, const Text &start) {
    if (text.compare(0, start.size(), start) != 0) return false;
    text.erase(0, start.size());
    return true;
}

inline std::vector<Text> split(const Text &text, const Text &separators) {
    std::vector<Text> parts(1);
    for (char32_t sign : text) {
        if (separators.find(sign) == Text::npos) parts.back() += sign;
        else parts.emplace_back();
    }
    return parts;
}
