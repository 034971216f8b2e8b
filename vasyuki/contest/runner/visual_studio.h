/* What Visual Studio gives a console program and gcc does not. It is put before a source in C or C++. */
#ifndef VASYUKI_VISUAL_STUDIO_H
#define VASYUKI_VISUAL_STUDIO_H
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
/* Visual Studio's <iostream> brings these with it. */
#include <algorithm>
#include <string>
#endif

#define __int64 long long
#define __int32 int
#define _tmain main
#define wmain main
#define _TCHAR char
#define errno_t int

/* There is no console, and nobody presses a key. */
#define CP_UTF8 65001
static inline int SetConsoleCP(unsigned page) { return page != 0; }
static inline int SetConsoleOutputCP(unsigned page) { return page != 0; }
#define _O_TEXT 0
#define _O_U8TEXT 0
#define _O_U16TEXT 0
#define _fileno fileno
static inline int _setmode(int file, int mode) { return file < 0 ? -1 : mode; }
static inline void Sleep(unsigned milliseconds) { (void)milliseconds; }
static inline int getch(void) { return '\r'; }
static inline int _getch(void) { return '\r'; }

#define printf_s printf
#define fprintf_s fprintf
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) ? 0 : errno)
#define freopen_s(file, name, mode, old) ((*(file) = freopen(name, mode, old)) ? 0 : errno)
#define strtok_s strtok_r
#define _strdup strdup
#define _countof(array) (sizeof(array) / sizeof *(array))
static inline char *itoa(int number, char *to, int base) { sprintf(to, base == 16 ? "%x" : "%d", number); return to; }
#define _itoa itoa

/* In C++ these may leave out the size of an array. */
static inline int strcpy_s(char *to, size_t size, const char *from) { return snprintf(to, size, "%s", from) < 0; }
static inline int strcat_s(char *to, size_t size, const char *from) { return strcpy_s(to + strlen(to), size - strlen(to), from); }
static inline char *gets_s(char *line, size_t size) {
    if (!fgets(line, (int)size, stdin)) return NULL;
    line[strcspn(line, "\n")] = 0;
    return line;
}
#ifdef __cplusplus
template <size_t N> int strcpy_s(char (&to)[N], const char *from) { return strcpy_s(to, N, from); }
template <size_t N> int strcat_s(char (&to)[N], const char *from) { return strcat_s(to, N, from); }
template <size_t N> char *gets_s(char (&line)[N]) { return gets_s(line, N); }
template <class... Values> int sprintf_s(char *to, size_t size, const char *format, Values... values) { return snprintf(to, size, format, values...); }
template <size_t N, class... Values> int sprintf_s(char (&to)[N], const char *format, Values... values) { return snprintf(to, N, format, values...); }
#else
#define sprintf_s snprintf
#endif

/* The scanf_s family takes a size after the place for each %s, %c and %[. The sizes are dropped here. */
static inline int vasyuki_scan(FILE *file, const char *text, const char *format, ...) {
    void *to[16] = {0};
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = strchr(format, '%'); at && at[1] && count < 16; at = strchr(at + 1, '%')) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hlLz");
        if (is_stored) to[count++] = va_arg(arguments, void *);
        if (is_stored && strchr("sc[", *at)) (void)va_arg(arguments, unsigned);
    }
    va_end(arguments);
#define VASYUKI_PLACES to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11], to[12], to[13], to[14], to[15]
    return file ? fscanf(file, format, VASYUKI_PLACES) : sscanf(text, format, VASYUKI_PLACES);
}
#define scanf_s(...) vasyuki_scan(stdin, NULL, __VA_ARGS__)
#define fscanf_s(file, ...) vasyuki_scan(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) vasyuki_scan(NULL, text, __VA_ARGS__)
#endif
