// Estimates the peak of the memory that would be resident on a judge.
//
// Linux gives a process a page only when it first writes there, so a large array that is never
// touched costs nothing. WebAssembly cannot ask which pages were written. Instead a sample of the
// pages is read, and one counts as resident if it is not all zeros. A heap block under
// LARGE_BLOCK_BYTES counts in full, and so do the elements that a vector has initialized.
//
// Resident memory falls only when a block is freed, so it is measured then, and at the run's end.
#include "host.h"
#include "memory-usage.h"
#include <stdint.h>
#include <string.h>

enum { PAGE_BYTES = 4 << 10, LARGE_BLOCK_BYTES = 16 << 10, SAMPLE_STRIDE_BYTES = 256 << 10 };
// glibc's header of each block.
enum { BLOCK_OVERHEAD_BYTES = 8 };
// The stack is read down to its first gap of this size, since most of its 256 MB is never used.
enum { MAX_STACK_GAP_BYTES = 8 << 20 };

extern char __global_base, __data_end, __heap_base;

// Large blocks, indexed by heap offset over LARGE_BLOCK_BYTES, so that no two share an entry.
static struct large_block { uintptr_t start; size_t size, initialized_size; } *large_blocks;
static size_t entry_count;
// Signed, since the C library may allocate a block internally that the program then frees.
static long small_bytes, large_bytes;
static size_t peak_bytes, sample_count;
// As of the last measurement.
static long measured_heap_bytes;
static uint64_t freed_bytes;

// Whether a sampled page of the `size` bytes at `start` is not all zeros. Offsets follow a
// golden-ratio sequence, so that they cannot line up with the rows of an array.
static int is_sample_resident(uintptr_t start, size_t size) {
  size_t page_size = size < PAGE_BYTES ? size : PAGE_BYTES;
  uint32_t fraction = ++sample_count * 2654435769u;
  const uint64_t *word = (const uint64_t *)((start + ((uint64_t)(size - page_size) * fraction >> 32)) & -8);
  for (const uint64_t *end = word + page_size / 32 * 4; word < end; word += 4)
    if (word[0] | word[1] | word[2] | word[3]) return 1;
  return 0;
}

static size_t measure_range(uintptr_t start, size_t size) {
  size_t resident_bytes = 0;
  for (size_t offset = 0; offset < size; offset += SAMPLE_STRIDE_BYTES) {
    size_t stride = size - offset < SAMPLE_STRIDE_BYTES ? size - offset : SAMPLE_STRIDE_BYTES;
    if (is_sample_resident(start + offset, stride)) resident_bytes += stride;
  }
  return resident_bytes;
}

// The host chooses where the stack begins. It grows down from there.
static uintptr_t stack_top;

__attribute__((constructor(0))) static void record_stack_top(void) {
  stack_top = ((uintptr_t)__builtin_frame_address(0) + SAMPLE_STRIDE_BYTES - 1) & -SAMPLE_STRIDE_BYTES;
}

static size_t measure_stack(void) {
  size_t resident_bytes = 0, gap_bytes = 0;
  for (uintptr_t end = stack_top; end && gap_bytes < MAX_STACK_GAP_BYTES; end -= SAMPLE_STRIDE_BYTES) {
    size_t stride_bytes = measure_range(end - SAMPLE_STRIDE_BYTES, SAMPLE_STRIDE_BYTES);
    resident_bytes += stride_bytes;
    gap_bytes = stride_bytes ? 0 : gap_bytes + SAMPLE_STRIDE_BYTES;
  }
  return resident_bytes;
}

// Updates and returns the peak. It uses no stack in memory, so the host can call it after a crash.
__attribute__((export_name("measure_peak_memory"))) size_t __judge_measure_peak_memory(void) {
  sample_count = 0;
  size_t resident_bytes = measure_range((uintptr_t)&__global_base, (uintptr_t)&__data_end - (uintptr_t)&__global_base);
  resident_bytes += measure_stack() + (small_bytes > 0 ? small_bytes : 0);
  // After a fault the table may have been overwritten.
  for (size_t index = 0; index < entry_count && !__judge_has_fault; index++) {
    struct large_block *block = &large_blocks[index];
    resident_bytes += block->initialized_size;
    resident_bytes += measure_range(block->start + block->initialized_size, block->size - block->initialized_size);
  }
  measured_heap_bytes = small_bytes + large_bytes;
  freed_bytes = 0;
  return peak_bytes = resident_bytes > peak_bytes ? resident_bytes : peak_bytes;
}

static size_t get_entry_index(const void *block) {
  return ((uintptr_t)block - (uintptr_t)&__heap_base) / LARGE_BLOCK_BYTES;
}

static struct large_block *find_large_block(const void *block) {
  size_t index = get_entry_index(block);
  return index < entry_count && large_blocks[index].start == (uintptr_t)block ? &large_blocks[index] : 0;
}

// Returns 0 if there is no memory for a table of `new_count` entries.
static int grow_table(size_t new_count) {
  struct large_block *table = __real_aligned_alloc(16, new_count * sizeof *table);
  if (!table) return 0;
  memset(table, 0, new_count * sizeof *table);
  memcpy(table, large_blocks, entry_count * sizeof *table);
  __real_free(large_blocks);
  large_blocks = table;
  entry_count = new_count;
  return 1;
}

void __judge_record_allocation(void *block, size_t size) {
  size_t index = get_entry_index(block);
  if (size < LARGE_BLOCK_BYTES) {
    small_bytes += size + BLOCK_OVERHEAD_BYTES;
  } else if (index < entry_count || grow_table(2 * index + 16)) {
    large_blocks[index] = (struct large_block){(uintptr_t)block, size, 0};
    large_bytes += size;
  }
}

void __judge_record_deallocation(void *block, size_t size) {
  // A measurement is made if the heap has grown by a sixteenth since the last one, or if enough has
  // been freed to make its cost negligible.
  int has_grown = small_bytes + large_bytes > measured_heap_bytes + measured_heap_bytes / 16 + SAMPLE_STRIDE_BYTES;
  freed_bytes += size;
  if (has_grown || freed_bytes > (sample_count + entry_count / 64 + 16ull) * 64 * PAGE_BYTES) __judge_measure_peak_memory();
  struct large_block *entry;
  if (size < LARGE_BLOCK_BYTES) {
    small_bytes -= size + BLOCK_OVERHEAD_BYTES;
  } else if ((entry = find_large_block(block))) {
    large_bytes -= size;
    *entry = (struct large_block){0};
  }
}

// A vector calls this with the bytes of its elements, which may all be zeros; see vector-memory.h.
void __judge_record_initialized(const void *block, size_t size) {
  struct large_block *entry = find_large_block(block);
  if (entry && size > entry->initialized_size && size <= entry->size) entry->initialized_size = size;
}
