// On a judge each integer argument has a register of its own, so printf("%d %d", a, b) works even
// if `a` is a long long. In WebAssembly the arguments are packed, and `b` would be misread. So
// judge/printf.h passes every integer in 64 bits, and this repacks them as the format expects.
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define APPEND_ARGUMENT(type, value) \
  (cursor = (char *)(((uintptr_t)cursor + sizeof(type) - 1) & -sizeof(type)), *(type *)cursor = (value), \
   cursor += sizeof(type))

static void repack_arguments(const char *format, va_list values, char *cursor) {
  while ((format = strchr(format, '%'))) {
    int is_wide = 0;
    for (format++; *format && strchr("#0- +'.123456789*IhlLjzt", *format); format++) {
      if (*format == '*') APPEND_ARGUMENT(int, va_arg(values, long long));
      is_wide |= *format == 'L' || *format == 'j' || (*format == 'l' && format[1] == 'l');
    }
    char conversion = *format++;
    if (!conversion) return;
    if (strchr("diouxXcb", conversion)) {
      if (is_wide) APPEND_ARGUMENT(long long, va_arg(values, long long));
      else APPEND_ARGUMENT(int, va_arg(values, long long));
    } else if (strchr("aAeEfFgG", conversion)) {
      if (is_wide) APPEND_ARGUMENT(long double, va_arg(values, long double));
      else APPEND_ARGUMENT(double, va_arg(values, double));
    } else if (strchr("spn", conversion)) APPEND_ARGUMENT(void *, va_arg(values, void *));
  }
}

// Prints to `stream` or, if that is null, to the buffer `text` of `capacity` bytes.
int __judge_printf(FILE *stream, char *text, size_t capacity, const char *format, ...) {
  _Alignas(16) char packed[16 * strlen(format) + 16];
  va_list values;
  va_start(values, format);
  repack_arguments(format, values, packed);
  va_end(values);
  return stream ? vfprintf(stream, format, (va_list)packed)
                : vsnprintf(text, capacity, format, (va_list)packed);
}
