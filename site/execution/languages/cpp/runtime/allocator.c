// In a build without sanitizers, reports each allocation to memory-usage.c.
#include "memory-usage.h"
#include <errno.h>
#include <malloc.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t item_size);
void *__real_realloc(void *block, size_t size);

static void *record_block(void *block) {
  if (block) __judge_record_allocation(block, malloc_usable_size(block));
  return block;
}

void *__wrap_malloc(size_t size) { return record_block(__real_malloc(size)); }

void *__wrap_calloc(size_t count, size_t item_size) { return record_block(__real_calloc(count, item_size)); }

void *__wrap_aligned_alloc(size_t alignment, size_t size) { return record_block(__real_aligned_alloc(alignment, size)); }

int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
  return (*block = __wrap_aligned_alloc(alignment, size)) ? 0 : ENOMEM;
}

void *__wrap_realloc(void *old, size_t size) {
  if (old) __judge_record_deallocation(old, malloc_usable_size(old));
  void *block = __real_realloc(old, size);
  record_block(block ? block : old);
  return block;
}

void __wrap_free(void *block) {
  if (block) __judge_record_deallocation(block, malloc_usable_size(block));
  __real_free(block);
}
