// The runtime of AddressSanitizer, whose checks the compiler inserts before each load and store.
//
// Every 8 bytes of memory have a shadow byte: 0 if all are addressable, 1 to 7 if only that many
// are, and otherwise a code for why none is. The compiler poisons the redzones around local
// variables, and this file poisons all others.
#include "host.h"
#include "memory-usage.h"
#include <stdint.h>
#include <string.h>

enum { HEAP_REDZONE = 0xfa, FREED = 0xfd, GLOBAL_REDZONE = 0xf9, SPARE_CAPACITY = 0xfc, NULL_PAGE = 0xfe };
enum { STACK_REDZONE = 0xcb, REDZONE_BYTES = 32, QUARANTINE_BYTES = 16 << 20 };

#define SHADOW(address) ((int8_t *)(SHADOW_OFFSET + ((uintptr_t)(address) >> 3)))

static void report_access(uintptr_t address) {
  // A stack overflow reaches the null page. The host detects it from the stack pointer after a
  // trap.
  if ((uintptr_t)__builtin_frame_address(0) < 1 << 16) __builtin_trap();
  uint8_t code = *SHADOW(address);
  if (code < 8) code = SHADOW(address)[1];
  __judge_fault("AddressSanitizer: %s", code == HEAP_REDZONE     ? "heap-buffer-overflow"
                                        : code == FREED          ? "heap-use-after-free"
                                        : code == GLOBAL_REDZONE ? "global-buffer-overflow"
                                        : code == SPARE_CAPACITY ? "container-overflow"
                                        : code == NULL_PAGE      ? "access through null pointer"
                                                                 : "stack-buffer-overflow");
}

void __judge_check_range(const void *start, size_t size) {
  if (!size || __judge_has_fault) return;
  uintptr_t address = (uintptr_t)start, last = address + size - 1;
  for (; address >> 3 < last >> 3; address = (address | 7) + 1) {
    // Checks 64 bytes per iteration, since programs repeatedly clear large arrays.
    while (last - address >= 128 && !*(uint64_t *)SHADOW(address)) address += 64;
    if (*SHADOW(address)) return report_access(address);
  }
  if (*SHADOW(last) && (int)(last & 7) >= *SHADOW(last)) report_access(last);
}

// Marks the bytes in [`from`, `to`) as unaddressable with `code`. `to` is a multiple of 8.
static void poison_range(uintptr_t from, uintptr_t to, int code) {
  if (from & 7 && from < to) *SHADOW(from) = from & 7;
  from = (from + 7) & -8;
  if (from < to) memset(SHADOW(from), code, (to - from) >> 3);
}

static void unpoison_range(uintptr_t from, uintptr_t to) {
  memset(SHADOW(from), 0, ((to + 7) >> 3) - (from >> 3));
}

#define DEFINE_REPORTERS(size) \
  void __asan_report_load##size##_noabort(uintptr_t address) { report_access(address); } \
  void __asan_report_store##size##_noabort(uintptr_t address) { report_access(address); }
DEFINE_REPORTERS(1) DEFINE_REPORTERS(2) DEFINE_REPORTERS(4) DEFINE_REPORTERS(8) DEFINE_REPORTERS(16)
void __asan_report_load_n_noabort(uintptr_t address, size_t size) { report_access(address); }
void __asan_report_store_n_noabort(uintptr_t address, size_t size) { report_access(address); }

// An address above every frame of the program. The host chooses where the stack begins.
static uintptr_t stack_top;

void __asan_init(void) {
  extern char __stack_high;
  stack_top = ((uintptr_t)__builtin_frame_address(0) | 65535) + 1;
  if (stack_top > (uintptr_t)&__stack_high) stack_top = (uintptr_t)&__stack_high;
  poison_range(0, 4096, NULL_PAGE);
}

void __asan_before_dynamic_init(uintptr_t module) {}
void __asan_after_dynamic_init(void) {}

struct global { uintptr_t start, size, size_with_redzone, names_and_flags[5]; };
void __asan_register_globals(struct global *global, size_t count) {
  for (; count--; global++) {
    poison_range(global->start + global->size, global->start + global->size_with_redzone, GLOBAL_REDZONE);
  }
}
void __asan_unregister_globals(struct global *global, size_t count) {}

// The compiler allocates a redzone on each side of a variable-length array.
void __asan_alloca_poison(uintptr_t start, size_t size) {
  poison_range(start - REDZONE_BYTES, start, STACK_REDZONE);
  poison_range(start + size, ((start + size + REDZONE_BYTES - 1) & -REDZONE_BYTES) + REDZONE_BYTES, STACK_REDZONE);
}
void __asan_allocas_unpoison(uintptr_t from, uintptr_t to) {
  if (from && from < to) unpoison_range(from, to & -8);
}

// An exception unwinds frames without unpoisoning their redzones.
void __asan_handle_no_return(void) {
  unpoison_range((uintptr_t)__builtin_frame_address(0), stack_top);
}

// A heap block lies between two redzones, and this header is at the end of the first.
struct header { struct header *next_freed; void *allocation; size_t size, allocation_size; };

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  size_t redzone = alignment > REDZONE_BYTES ? alignment : REDZONE_BYTES, allocation_size = ((size + 7) & -8) + 2 * redzone;
  char *allocation = size < 1u << 31 ? __real_aligned_alloc(alignment, allocation_size) : 0;
  if (!allocation) return 0;
  uintptr_t block = (uintptr_t)allocation + redzone;
  ((struct header *)block)[-1] = (struct header){0, allocation, size, allocation_size};
  poison_range((uintptr_t)allocation, block, HEAP_REDZONE);
  unpoison_range(block, block + size);
  poison_range(block + size, (uintptr_t)allocation + allocation_size, HEAP_REDZONE);
  __judge_record_allocation((void *)block, size);
  return (void *)block;
}

// Quarantines `block` in a queue before its memory is reused, so that a use after free is detected.
void __wrap_free(void *block) {
  static struct header *oldest, *newest;
  static size_t quarantined_bytes;
  if (!block) return;
  struct header *header = (struct header *)block - 1;
  if ((uint8_t)*SHADOW(block) == FREED) return __judge_fault("AddressSanitizer: attempting double-free");
  if ((uint8_t)*SHADOW(header) != HEAP_REDZONE) return __judge_fault("AddressSanitizer: bad-free");
  poison_range((uintptr_t)block, ((uintptr_t)block + header->size + 8) & -8, FREED);
  if (__judge_has_fault) return;  // A header may have been overwritten.
  __judge_record_deallocation(block, header->size);
  *(oldest ? &newest->next_freed : &oldest) = header;
  newest = header;
  for (quarantined_bytes += header->allocation_size; quarantined_bytes > QUARANTINE_BYTES && oldest != newest;) {
    struct header evicted = *oldest;
    oldest = evicted.next_freed;
    quarantined_bytes -= evicted.allocation_size;
    __real_free(evicted.allocation);
  }
}

void *__wrap_malloc(size_t size) { return __wrap_aligned_alloc(16, size); }

void *__wrap_calloc(size_t count, size_t item_size) {
  size_t size;
  void *block = __builtin_mul_overflow(count, item_size, &size) ? 0 : __wrap_malloc(size);
  return block ? memset(block, 0, size) : 0;
}

void *__wrap_realloc(void *old, size_t size) {
  void *block = __wrap_malloc(size);
  if (!old || !block) return block;
  size_t old_size = ((struct header *)old)[-1].size;
  memcpy(block, old, old_size < size ? old_size : size);
  __wrap_free(old);
  return block;
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
  return !(*block = __wrap_aligned_alloc(alignment, size));
}

// new[] stores the element count before an array of objects that have destructors.
void __asan_poison_cxx_array_cookie(uintptr_t *cookie) {}
uintptr_t __asan_load_cxx_array_cookie(uintptr_t *cookie) { return *cookie; }

// A vector calls this when its size changes, so that an access to its spare capacity is detected.
void __sanitizer_annotate_contiguous_container(uintptr_t start, uintptr_t limit, uintptr_t old_end,
                                               uintptr_t end) {
  if (start & 7 || __judge_has_fault) return;
  if (end > old_end) unpoison_range(old_end, end);
  if (end & 7) *SHADOW(end) = end & 7;
  uintptr_t unused = (end + 7) & -8;
  if (end < old_end) poison_range(unused, (old_end + 7) & -8, SPARE_CAPACITY);
}
void __sanitizer_annotate_double_ended_contiguous_container(uintptr_t start, uintptr_t limit,
    uintptr_t old_first, uintptr_t old_end, uintptr_t first, uintptr_t end) {}

// The compiler calls these instead of the C library's versions, which are not instrumented.
void *__asan_memset(void *to, int byte, size_t size) {
  __judge_check_range(to, size);
  return memset(to, byte, size);
}

void *__asan_memmove(void *to, const void *from, size_t size) {
  __judge_check_range(from, size);
  __judge_check_range(to, size);
  return memmove(to, from, size);
}

void *__asan_memcpy(void *to, const void *from, size_t size) { return __asan_memmove(to, from, size); }
