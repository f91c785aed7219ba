// The C and C++ libraries are not instrumented. These wrappers check the bytes that a library
// function has written to the program's memory. commands.py lists the wrapped symbols.
#include "host.h"
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

void __judge_check_range(const void *start, size_t size);  // See address-sanitizer.c.

static char *check_string(char *text) {
  if (text) __judge_check_range(text, strlen(text) + 1);
  return text;
}

#define WRAP(type, name, ...) type __real_##name(__VA_ARGS__); type __wrap_##name(__VA_ARGS__)

WRAP(char *, strcpy, char *to, const char *from) {
  __judge_check_range(from, strlen(from) + 1);
  __judge_check_range(to, strlen(from) + 1);
  return memmove(to, from, strlen(from) + 1);
}

WRAP(char *, strncpy, char *to, const char *from, size_t size) {
  __judge_check_range(to, size);
  return __real_strncpy(to, from, size);
}

WRAP(char *, strcat, char *to, const char *from) { return check_string(__real_strcat(to, from)); }

WRAP(char *, strncat, char *to, const char *from, size_t size) {
  return check_string(__real_strncat(to, from, size));
}

WRAP(char *, gets, char *line) { return check_string(__real_gets(line)); }

WRAP(char *, fgets, char *line, int size, FILE *stream) {
  return check_string(__real_fgets(line, size, stream));
}

WRAP(size_t, fread, void *to, size_t item_size, size_t max_count, FILE *stream) {
  size_t count = __real_fread(to, item_size, max_count, stream);
  __judge_check_range(to, count * item_size);
  return count;
}

WRAP(ssize_t, read, int descriptor, void *to, size_t size) {
  ssize_t count = __real_read(descriptor, to, size);
  if (count > 0) __judge_check_range(to, count);
  return count;
}

// sprintf, snprintf and vsprintf all call this.
WRAP(int, vsnprintf, char *to, size_t size, const char *format, va_list values) {
  int length = __real_vsnprintf(to, size, format, values);
  if (length >= 0) __judge_check_range(to, (size_t)length < size ? length + 1 : size);
  return length;
}

// Checks the first `count` of `targets`, which `format` has assigned. Returns `count`.
static int check_targets(int count, const char *format, va_list targets) {
  for (int remaining_count = count; remaining_count > 0 && (format = strchr(format, '%')); format++) {
    int is_assigned = format[1] != '%' && format[1] != '*';
    format += strspn(format + 1, "*0123456789IhlLjzt") + 1;
    char conversion = *format;
    if (conversion == '[') format = strchr(format + 2 + (format[1] == '^'), ']');
    if (!format || !conversion) break;
    if (!is_assigned) continue;
    char *target = va_arg(targets, char *);
    if (conversion == 's' || conversion == '[') check_string(target);
    else __judge_check_range(target, 1);
    remaining_count -= conversion != 'n';
  }
  return count;
}

// On this target a va_list is a pointer, so the callee leaves `targets` at its start.
#define SCAN(call) \
  va_list targets; \
  va_start(targets, format); \
  return check_targets(call, format, targets)

int __wrap_scanf(const char *format, ...) { SCAN(vscanf(format, targets)); }
int __wrap_fscanf(FILE *stream, const char *format, ...) { SCAN(vfscanf(stream, format, targets)); }
int __wrap_sscanf(const char *text, const char *format, ...) { SCAN(vsscanf(text, format, targets)); }
