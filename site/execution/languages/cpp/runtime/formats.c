// glibc reads the Windows conversion "%I64d" as the flag I, a width of 64 and an int. This C library
// rejects that flag, so these wrappers drop it. They are linked only if the source contains "I64".
#include "host.h"
#include <stdarg.h>
#include <string.h>

// Copies `format` to `copy` without the flag. Returns `copy`.
static const char *drop_flag(const char *format, char *copy) {
  static int has_noted;
  char *end = copy;
  int is_in_conversion = 0;
  for (; *format; format++) {
    if (is_in_conversion && !strncmp(format, "I64", 3)) {
      if (!has_noted) host_note("windows_format", "");
      has_noted = 1;
      continue;
    }
    *end++ = *format;
    is_in_conversion = is_in_conversion ? !!strchr("-+ #*0", *format) : *format == '%';
  }
  *end = 0;
  return copy;
}

int __real_vfprintf(FILE *stream, const char *format, va_list values);
int __wrap_vfprintf(FILE *stream, const char *format, va_list values) {
  char copy[strlen(format) + 1];
  return __real_vfprintf(stream, drop_flag(format, copy), values);
}

int __real_vfscanf(FILE *stream, const char *format, va_list targets);
int __wrap_vfscanf(FILE *stream, const char *format, va_list targets) {
  char copy[strlen(format) + 1];
  return __real_vfscanf(stream, drop_flag(format, copy), targets);
}
