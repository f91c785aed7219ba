// The handlers that -fsanitize's checks and libc++'s assertions call. The layouts are those of
// compiler-rt's ubsan_handlers.h.
#include "host.h"
#include <stdint.h>
#include <string.h>

struct source_location { const char *file; unsigned line, column; };
struct type { uint16_t kind, info; char name[]; };
struct check { struct source_location location; const struct type *type, *other_type; };
// An operand: the integer itself if it fits in a pointer, and otherwise its address.
typedef uintptr_t value;

#define REPORT(check, text, ...) \
  __judge_fault("%s:%u:%u: runtime error: " text, (check)->location.file, (check)->location.line, \
                (check)->location.column __VA_OPT__(, ) __VA_ARGS__)
#define FORMAT_INTEGER(type, number) format_integer(type, number, (char[42]){0})

static int get_bit_width(const struct type *type) { return 1 << (type->info >> 1); }

static __int128 decode_integer(const struct type *type, value number) {
  int is_signed = type->info & 1, unused_bits = 32 - get_bit_width(type);
  if (get_bit_width(type) == 128) return *(__int128 *)number;
  if (get_bit_width(type) == 64) return is_signed ? *(int64_t *)number : (__int128)*(uint64_t *)number;
  return is_signed ? (int32_t)(number << unused_bits) >> unused_bits : (__int128)number;
}

static const char *format_integer(const struct type *type, value number, char text[static 42]) {
  __int128 remainder = decode_integer(type, number);
  int sign = remainder < 0 ? -1 : 1;
  char *cursor = text + 41;
  do *--cursor = '0' + sign * (int)(remainder % 10);
  while (remainder /= 10);
  if (sign < 0) *--cursor = '-';
  return cursor;
}

// The user's `long` has been widened to `long long`, so a `long` is a size or a pointer difference.
static int is_size_type(const struct type *type) {
  return strstr(type->name, "'long'") || strstr(type->name, "'unsigned long'");
}

__attribute__((weak)) void __asan_init(void);  // Null in a build that checks only size overflows.

static void handle_overflow(struct check *check, value left, char operator, value right) {
  static int has_noted;
  if (__judge_has_fault) return;
  if (is_size_type(check->type)) {
    if (!has_noted++) host_note("size_overflow", "");
  } else if (__asan_init && check->type->info & 1) {
    REPORT(check, "signed integer overflow: %s %c %s cannot be represented in type %s",
           FORMAT_INTEGER(check->type, left), operator, FORMAT_INTEGER(check->type, right), check->type->name);
  }
}

void __ubsan_handle_add_overflow(struct check *c, value a, value b) { handle_overflow(c, a, '+', b); }
void __ubsan_handle_sub_overflow(struct check *c, value a, value b) { handle_overflow(c, a, '-', b); }
void __ubsan_handle_mul_overflow(struct check *c, value a, value b) { handle_overflow(c, a, '*', b); }

void __ubsan_handle_negate_overflow(struct check *check, value number) {
  if (is_size_type(check->type)) return host_note("size_overflow", "");
  if (!__asan_init || !(check->type->info & 1)) return;
  REPORT(check, "negation of %s cannot be represented in type %s", FORMAT_INTEGER(check->type, number),
         check->type->name);
}

void __ubsan_handle_divrem_overflow(struct check *check, value left, value right) {
  if (decode_integer(check->type, right) == 0) REPORT(check, "division by zero");
  else REPORT(check, "division of %s by -1 cannot be represented in type %s",
              FORMAT_INTEGER(check->type, left), check->type->name);
  __builtin_trap();  // The division itself would trap, but the optimiser may have removed it.
}

void __ubsan_handle_shift_out_of_bounds(struct check *check, value left, value right) {
  if (__judge_has_fault) return;
  const struct type *type = check->type;
  const char *number = FORMAT_INTEGER(type, left), *shift_count = FORMAT_INTEGER(check->other_type, right);
  if (is_size_type(type)) host_note("size_overflow", "");
  else if (*shift_count == '-') REPORT(check, "shift exponent %s is negative", shift_count);
  else if (decode_integer(check->other_type, right) >= get_bit_width(type))
    REPORT(check, "shift exponent %s is too large for %d-bit type %s", shift_count, get_bit_width(type), type->name);
  else if (*number == '-') REPORT(check, "left shift of negative value %s", number);
  else REPORT(check, "left shift of %s by %s places cannot be represented in type %s", number,
              shift_count, type->name);
}

void __ubsan_handle_out_of_bounds(struct check *check, value index) {
  if (__judge_has_fault) return;
  REPORT(check, "index %s out of bounds for type %s", FORMAT_INTEGER(check->other_type, index),
         check->type->name);
}

void __ubsan_handle_vla_bound_not_positive(struct check *check, value length) {
  // GCC and Clang both define an array of length 0.
  if (decode_integer(check->type, length) == 0) return;
  REPORT(check, "variable length array bound evaluates to non-positive value %s",
         FORMAT_INTEGER(check->type, length));
}

void __ubsan_handle_float_cast_overflow(struct check *check, value number) {
  int width = check->type->info;
  long double real = width == 32 ? *(float *)&number
                     : width == 64 ? *(double *)number : *(long double *)number;
  REPORT(check, "%Lg is outside the range of representable values of type %s", real,
         check->other_type->name);
}

void __ubsan_handle_type_mismatch_v1(struct check *check, value address) {
  REPORT(check, "access through null pointer");
}

void __ubsan_handle_invalid_builtin(struct check *check) {
  REPORT(check, "passing zero to clz() or ctz(), which is not a valid argument");
}

_Noreturn void __ubsan_handle_missing_return(struct check *check) {
  REPORT(check, "execution reached the end of a value-returning function without returning a value");
  __builtin_trap();
}

void __judge_assertion(const char *message) { __judge_fault("%s", message); }

void __judge_index(const char *container, long index, unsigned long size) {
  __judge_fault("runtime error: index %ld out of bounds for %s of size %lu", index, container, size);
}

// Called by the checks that bounds-checks.ts inserts.
void __judge_past_end(void) { __judge_fault("runtime error: dereference of a past-the-end pointer"); }
