/**
 * Runs a program repeatedly in one instance, and resets its memory to the initial state between
 * runs.
 *
 * Creating an instance takes about 10 ms, because it reserves hundreds of megabytes, and a run on a
 * small input takes a hundredth of that. So these runs get only the lowest part of the stack, and
 * all the memory that they can write is quick to clear: that part, the data, the heap, and
 * AddressSanitizer's shadow of each. A run that needs more stack traps, and is repeated in a new
 * instance.
 */
import type { RunInput } from "../../sandbox/protocol";
import { type InstanceHost, type PartialReport, ProgramInstance } from "./instance";
import { listDataSegments } from "./wasm-format";

const INITIAL_STACK_BYTES = 2 ** 19;
/** Clearing more bytes than this takes as long as creating an instance. */
const MAX_CLEARED_BYTES = 96 * 2 ** 20;
/** Cleared below the data, where a negative index into a global array writes. */
const MARGIN_BYTES = 2 ** 16;

export class ReusableInstance {
  readonly #segments;
  readonly #dataAddress: number;
  #instance: ProgramInstance | undefined;
  #stackBytes = INITIAL_STACK_BYTES;
  #hasJustOverflowed = false;

  /**
   * In a sanitized program, shadow memory starts at `shadowAddress`, between the stack and the
   * data.
   */
  constructor(
    private readonly module: WebAssembly.Module,
    bytes: Uint8Array,
    private readonly shadowAddress: number,
    private readonly host: InstanceHost,
  ) {
    this.#segments = listDataSegments(bytes);
    this.#dataAddress = Math.min(...this.#segments.map(({ address }) => address));
  }

  /** False once repeated overflows have grown the stack beyond `MAX_CLEARED_BYTES`. */
  get isUsable(): boolean {
    return this.#stackBytes <= MAX_CLEARED_BYTES;
  }

  /** Returns null if the reduced stack may have caused the run to fail. */
  async runInput(input: RunInput): Promise<PartialReport | null> {
    const instance = this.#instance ?? new ProgramInstance(this.module, this.host);
    const run = await instance.runInput(input, this.#stackBytes);
    const hasOverflowed = run.cause === "stack_overflow";
    const mayNeedMoreStack = hasOverflowed || run.cause === "engine_stack" || run.cause === "trap";
    // After undefined behaviour, any part of the memory may have been written.
    this.#instance =
      !mayNeedMoreStack && !run.fault && this.#resetMemory(instance) ? instance : undefined;
    // Two consecutive overflows suggest a large local array, not one input's deep recursion.
    if (hasOverflowed && this.#hasJustOverflowed) this.#stackBytes *= 4;
    this.#hasJustOverflowed = hasOverflowed;
    return mayNeedMoreStack ? null : run;
  }

  /** Returns false, and resets nothing, if a new instance is required or would be faster. */
  #resetMemory({ memory, exports }: ProgramInstance): boolean {
    const bytes = new Uint8Array(memory.buffer);
    // Memory cannot shrink, and an access past the end of the heap must still trap.
    const isOversized = bytes.length > (exports.end_of_heap as () => number)();
    if (isOversized || bytes.length - this.#dataAddress > MAX_CLEARED_BYTES) return false;
    const clearRange = (start: number, end: number) => {
      bytes.fill(0, start, end);
      const { shadowAddress } = this;
      if (this.#dataAddress > shadowAddress)
        bytes.fill(0, shadowAddress + start / 8, shadowAddress + end / 8);
    };
    clearRange(0, this.#stackBytes);
    clearRange(this.#dataAddress - MARGIN_BYTES, bytes.length);
    for (const { address, content } of this.#segments) bytes.set(content, address);
    return true;
  }
}
