/**
 * Lets Python free a long chain of objects, such as a linked list, on a browser's small stack.
 *
 * Deallocation recurses in C, and Python defers it when the stack is nearly full. But WebAssembly
 * has two stacks: Python checks the one in linear memory, which deallocation hardly uses, while the
 * browser's native stack overflows. So each container's deallocator is wrapped to reserve
 * FRAME_BYTES of the checked stack, and Python defers after 256 levels.
 */
import type { PyodideAPI } from "pyodide";

const STACK_BYTES = 2 ** 20;
const FRAME_BYTES = [0x80, 0x20]; // 4096 in LEB128.
const PY_TP_DEALLOC = 52;

/** Python code that lists the address of each type whose instances can reference other objects. */
const LIST_CONTAINER_TYPES = `
HAVE_GC = 1 << 14
types = [object]
for base in types:
    types += [subclass for subclass in type.__subclasses__(base) if subclass.__base__ is base]
[id(base) for base in types if base.__flags__ & HAVE_GC]`;

/** The parts of Pyodide's C interface that are used here. */
interface PyodideInternals {
  wasmTable: WebAssembly.Table;
  ___stack_pointer: WebAssembly.Global;
  _emscripten_stack_get_base(): number;
  _PyThreadState_Get(): number;
  _PyType_GetSlot(type: number, slot: number): number;
  _PyUnstable_ThreadState_SetStackProtection(
    thread: number,
    stackStart: number,
    size: number,
  ): number;
}

export function limitDeallocationDepth(pyodide: PyodideAPI): void {
  const c = (pyodide as unknown as { _module: PyodideInternals })._module;
  const stackStart = c._emscripten_stack_get_base() - STACK_BYTES;
  c._PyUnstable_ThreadState_SetStackProtection(c._PyThreadState_Get(), stackStart, STACK_BYTES);
  const types: number[] = pyodide
    .runPython(LIST_CONTAINER_TYPES, { globals: pyodide.toPy({}) })
    .toJs();
  const wrapper = new WebAssembly.Module(buildWrapperModule());
  for (const slot of new Set(types.map((type) => c._PyType_GetSlot(type, PY_TP_DEALLOC)))) {
    const imports = { c: { s: c.___stack_pointer, f: c.wasmTable.get(slot) } };
    c.wasmTable.set(slot, new WebAssembly.Instance(wrapper, imports).exports.f);
  }
}

/**
 * Returns a WebAssembly module whose `f(object)` is `s -= FRAME_BYTES; c.f(object); s +=
 * FRAME_BYTES`. A JavaScript wrapper would slow down every program that creates tuples.
 */
function buildWrapperModule(): Uint8Array<ArrayBuffer> {
  const [i32, add, subtract] = [0x7f, 0x6a, 0x6b];
  const prefixWithLength = (...bytes: number[]) => [bytes.length, ...bytes];
  const encodeName = (letter: string) => prefixWithLength(letter.charCodeAt(0));
  // global.get s, i32.const FRAME_BYTES, `operation`, global.set s.
  const encodeStackAdjustment = (operation: number) => [
    0x23,
    0,
    0x41,
    ...FRAME_BYTES,
    operation,
    0x24,
    0,
  ];
  const callOriginal = [0x20, 0, 0x10, 0];
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, ...prefixWithLength(1, 0x60, 1, i32, 0)];
  const stackPointer = [...encodeName("c"), ...encodeName("s"), 3, i32, 1];
  const imports = [
    2,
    ...prefixWithLength(2, ...stackPointer, ...encodeName("c"), ...encodeName("f"), 0, 0),
  ];
  const functions = [3, ...prefixWithLength(1, 0)];
  const exports = [7, ...prefixWithLength(1, ...encodeName("f"), 0, 1)];
  const body = prefixWithLength(
    0,
    ...encodeStackAdjustment(subtract),
    ...callOriginal,
    ...encodeStackAdjustment(add),
    0x0b,
  );
  const code = [10, ...prefixWithLength(1, ...body)];
  return new Uint8Array([header, types, imports, functions, exports, code].flat());
}
