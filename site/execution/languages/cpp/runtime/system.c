// Linux functions that contest code expects and WASI lacks.
#include "host.h"
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// This file is linked directly after the user's object file, so every function before this one is
// the user's. The call stops the linker from dropping the import that stack-switching.ts needs.
__attribute__((export_name("end_of_program"))) void end_of_program(int function_index) {
  host_switch_stack(function_index);
}

// WASI's sbrk starts from the current end of memory, which an earlier run in this instance may have
// grown (see instance-reuse.ts). This one starts from the linker's __heap_end.
extern char __heap_end;
static uintptr_t grown_bytes;

__attribute__((export_name("end_of_heap"))) uintptr_t __judge_get_heap_end(void) {
  return (uintptr_t)&__heap_end + grown_bytes;
}

__attribute__((weak)) void *sbrk(intptr_t bytes) {
  uintptr_t end = __judge_get_heap_end();
  long long pages = (((long long)end + bytes + 65535) >> 16) - __builtin_wasm_memory_size(0);
  if (bytes < 0 || (pages > 0 && __builtin_wasm_memory_grow(0, pages) == -1)) return (void *)-1;
  grown_bytes += bytes;
  return (void *)end;
}

int __judge_has_fault;

void __judge_fault(const char *format, ...) {
  if (__judge_has_fault) return;
  __judge_has_fault = 1;
  static char report[512];
  va_list values;
  va_start(values, format);
  vsnprintf(report, sizeof report, format, values);
  va_end(values);
  host_fault(report);
}

// Buffers stdout as glibc does, which matters if a program mixes printf with an unsynchronised
// cout.
__attribute__((constructor)) static void buffer_output(void) {
  static char buffer[4096 + 8];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

_Noreturn void __wrap_abort(void) {
  host_note("abort", "");
  __builtin_trap();
}

// Notes a standard stream that `path` has closed or redirected, which may explain a wrong answer.
FILE *__real_freopen(const char *, const char *, FILE *);
FILE *__wrap_freopen(const char *path, const char *mode, FILE *stream) {
  if (!path) return stream;
  FILE *reopened = __real_freopen(path, mode, stream);
  if (stream == stdin && !reopened) host_note("input_file", path);
  if (stream == stdout && strcmp(path, "/dev/stdout")) host_note("output_file", path);
  return reopened;
}

// See judge/pb_ds/hash_table.h.
void __judge_note_hash_order(void) {
  static int has_noted;
  if (!has_noted) host_note("hash_order", "");
  has_noted = 1;
}

// Returns microseconds, as glibc does; WASI's returns nanoseconds. The host restarts it for each
// run.
clock_t clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

// Programs call these to raise the stack limit. The stack is already large, so they do nothing.
int getrlimit(int resource, unsigned long long limits[2]) {
  limits[0] = limits[1] = -1;
  return 0;
}
int setrlimit(int resource, const unsigned long long limits[2]) { return 0; }

// Fast input routines map stdin, often far past its end, and expect zeros after the last byte.
__attribute__((weak)) void *mmap(void *address, size_t size, int access, int flags, int descriptor, off_t offset) {
  struct stat file_status;
  if (descriptor >= 0 && fstat(descriptor, &file_status)) return (void *)-1;
  char *bytes = calloc(descriptor < 0 ? size : file_status.st_size + 4096, 1);
  if (bytes && descriptor >= 0) pread(descriptor, bytes, file_status.st_size, offset);
  return bytes ? bytes : (void *)-1;
}
__attribute__((weak)) int munmap(void *address, size_t size) { return 0; }

// WebKit can terminate a worker only while it runs JavaScript, so there every branch calls this.
void __sanitizer_cov_trace_pc(void) {
  static unsigned branch_count;
  if (++branch_count % (1 << 20) == 0) host_poll_termination();
}
