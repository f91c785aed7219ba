// The allocator's interface to memory-usage.c, which estimates a run's peak resident memory.
#pragma once
#include <stddef.h>

// `size` must be the same in both calls for one `block`.
void __judge_record_allocation(void *block, size_t size);
void __judge_record_deallocation(void *block, size_t size);

// The C library's allocator. The linker redirects the plain names to allocator.c, or in a sanitized
// build to address-sanitizer.c.
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *block);
