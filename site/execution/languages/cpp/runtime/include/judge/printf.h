// Appended to <stdio.h>. Passes each of printf's integer arguments in 64 bits; see printf.c.
#pragma once

#ifdef __cplusplus
extern "C++" {
extern "C" int __judge_printf(FILE *, char *, size_t, const char *, ...);

// As in a register, a 32-bit integer's upper half is zero.
template <class T> auto __judge_widen_argument(T value) {
  if constexpr (!__is_integral(T) && !__is_enum(T)) return value;
  else if constexpr (sizeof(T) <= 4) return (unsigned long long)(unsigned)value;
  else return (unsigned long long)value;
}

// Overload resolution prefers these to the C functions, whose `...` is a worse match.
template <class... T> __attribute__((format(printf, 1, 2)))
int printf(const char *format, T... values) {
  return __judge_printf(stdout, 0, 0, format, __judge_widen_argument(values)...);
}
template <class... T> __attribute__((format(printf, 2, 3)))
int fprintf(FILE *stream, const char *format, T... values) {
  return __judge_printf(stream, 0, 0, format, __judge_widen_argument(values)...);
}
template <class... T> __attribute__((format(printf, 2, 3)))
int sprintf(char *text, const char *format, T... values) {
  return __judge_printf(0, text, __INT_MAX__, format, __judge_widen_argument(values)...);
}
template <class... T> __attribute__((format(printf, 3, 4)))
int snprintf(char *text, size_t size, const char *format, T... values) {
  return __judge_printf(0, text, size, format, __judge_widen_argument(values)...);
}
}
#else
int __judge_printf(FILE *, char *, size_t, const char *, ...);

// The conditional makes an integer 64 bits wide, and leaves a real number or a pointer as it is.
// Each rescan of __JUDGE_RESCAN's argument unrolls one more of the values.
#define __JUDGE_SLOTS(value, ...) \
  , (1 ? (value) : 0ull) __VA_OPT__(__JUDGE_MORE __JUDGE_DEFER(__VA_ARGS__))
#define __JUDGE_MORE() __JUDGE_SLOTS
#define __JUDGE_DEFER ()
#define __JUDGE_IDENTITY(...) __VA_ARGS__
#define __JUDGE_FOUR(...) __JUDGE_IDENTITY(__JUDGE_IDENTITY(__JUDGE_IDENTITY(__JUDGE_IDENTITY(__VA_ARGS__))))
#define __JUDGE_RESCAN(...) __JUDGE_FOUR(__JUDGE_FOUR(__JUDGE_FOUR(__JUDGE_FOUR(__VA_ARGS__))))
// `unused_call` is never evaluated, but makes the compiler check the format string.
#define __JUDGE_PRINT(unused_call, stream, text, size, format, ...) \
  (0 ? unused_call : __judge_printf(stream, text, size, \
                                    format __VA_OPT__(__JUDGE_RESCAN(__JUDGE_SLOTS(__VA_ARGS__)))))
#define printf(...) __JUDGE_PRINT(printf(__VA_ARGS__), stdout, 0, 0, __VA_ARGS__)
#define fprintf(stream, ...) __JUDGE_PRINT(fprintf(stream, __VA_ARGS__), stream, 0, 0, __VA_ARGS__)
#define sprintf(text, ...) __JUDGE_PRINT(sprintf(text, __VA_ARGS__), 0, text, __INT_MAX__, __VA_ARGS__)
#define snprintf(text, size, ...) \
  __JUDGE_PRINT(snprintf(text, size, __VA_ARGS__), 0, text, size, __VA_ARGS__)
#endif
