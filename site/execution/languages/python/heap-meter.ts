/**
 * Measures the peak memory of each run in a reused interpreter, at no cost per allocation.
 *
 * The heap never shrinks, so its size shows only how far a run has exceeded all earlier ones. To
 * see how much of the free heap a run uses, a canary is written into every BLOCK_BYTES of it. The
 * peak is the heap's growth plus the blocks whose canary the run has overwritten.
 */
import type { PyodideAPI } from "pyodide";

const BLOCK_BYTES = 2 ** 18;
const CANARY = 0x9e3779b9;
/** More than the padding between two small objects, which is never overwritten. */
const CANARY_WORD_COUNT = 4;
/** Writing the canaries again is skipped while less than this would be carried into the next run. */
const MAX_CARRIED_BYTES = 2 * BLOCK_BYTES;
const NO_FOOTPRINT_LIMIT = -1;

/** The parts of Emscripten's allocator, dlmalloc, that are used here. */
interface Allocator {
  HEAPU32: Uint32Array;
  _malloc(size: number): number;
  _free(address: number): void;
  _malloc_footprint(): number;
  _malloc_set_footprint_limit(size: number): number;
}

export class HeapMeter {
  readonly #allocator: Allocator;
  /** Indices into HEAPU32. */
  #canaryIndices: number[] = [];
  #baselineFootprint = 0;

  constructor(pyodide: PyodideAPI) {
    this.#allocator = (pyodide as unknown as { _module: Allocator })._module;
  }

  /** Excludes all the memory that has been used so far from `measurePeakBytes`. */
  beginRun(): void {
    if (this.measurePeakBytes() > MAX_CARRIED_BYTES) this.#writeCanaries();
  }

  measurePeakBytes(): number {
    const words = this.#allocator.HEAPU32;
    let usedBytes = this.#allocator._malloc_footprint() - this.#baselineFootprint;
    for (const index of this.#canaryIndices)
      if (!isCanaryIntact(words, index)) usedBytes += BLOCK_BYTES;
    return usedBytes;
  }

  /** Finds the free blocks by allocating them all, with the heap's growth disabled. */
  #writeCanaries(): void {
    const allocator = this.#allocator;
    const blocks: number[] = [];
    this.#baselineFootprint = allocator._malloc_footprint();
    allocator._malloc_set_footprint_limit(1);
    for (let block = allocator._malloc(BLOCK_BYTES); block; block = allocator._malloc(BLOCK_BYTES))
      blocks.push(block);
    allocator._malloc_set_footprint_limit(NO_FOOTPRINT_LIMIT);
    // The allocator writes only to the two ends of a free block.
    this.#canaryIndices = blocks.map((block) => (block + BLOCK_BYTES / 2) / 4);
    for (const index of this.#canaryIndices)
      allocator.HEAPU32.fill(CANARY, index, index + CANARY_WORD_COUNT);
    for (const block of blocks) allocator._free(block);
  }
}

function isCanaryIntact(words: Uint32Array, index: number): boolean {
  for (let offset = 0; offset < CANARY_WORD_COUNT; offset++)
    if (words[index + offset] !== CANARY) return false;
  return true;
}
