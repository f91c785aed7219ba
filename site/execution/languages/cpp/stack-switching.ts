/**
 * Rewrites a linked module so that its recursion can exceed the JavaScript engine's stack, which is
 * about a megabyte.
 *
 * Each of the user's functions moves to the end of the module, and a guard function takes its
 * index. The guard subtracts the call's frame size from a budget. When the budget is negative, it
 * spills the arguments to globals and calls the import `switch_stack`, which calls the export
 * `resume<index>` on a new stack. That needs JavaScript Promise Integration; see instance.ts.
 */
import {
  BinaryReader,
  CODE_SECTION,
  encodeSigned,
  encodeUnsigned,
  listSections,
  prefixWithSize,
} from "./wasm-format";

/** In bytes. Engines do not report frame sizes, so this leaves a margin for underestimates. */
const STACK_BUDGET = 600_000;
const estimateFrameBytes = (parameterCount: number, localCount: number) =>
  112 + 16 * parameterCount + 8 * localCount;

const [TYPE_SECTION, IMPORT_SECTION, FUNCTION_SECTION, GLOBAL_SECTION, EXPORT_SECTION] = [
  1, 2, 3, 6, 7,
];
const [IF, END, RETURN, CALL, NO_RESULT] = [0x04, 0x0b, 0x0f, 0x10, 0x40];
const [I32, I32_CONST, I32_LT_S, I32_SUB] = [0x7f, 0x41, 0x48, 0x6b];
const ZEROS: Record<number, number[]> = {
  [I32]: [I32_CONST, 0],
  126: [0x42, 0],
  125: [0x43, ...Array(4).fill(0)],
  124: [0x44, ...Array(8).fill(0)],
};
const createEncoder = (opcode: number) => (operand: number) => [opcode, ...encodeUnsigned(operand)];
const [callFunction, getLocal, teeLocal] = [
  createEncoder(CALL),
  createEncoder(0x20),
  createEncoder(0x22),
];
const [getGlobal, setGlobal] = [createEncoder(0x23), createEncoder(0x24)];
const encodeConstant = (value: number) => [I32_CONST, ...encodeSigned(value)];

type Bytes = Uint8Array | number[];
interface FunctionType {
  parameters: number[];
  results: number[];
}

export interface RewrittenModule {
  bytes: Uint8Array<ArrayBuffer>;
  /** The new byte range of the user's functions, and its distance from the original range. */
  moved: { start: number; end: number; distance: number };
  /** For each of the user's functions, the number of nested calls that fill one stack. */
  callsPerStack: number[];
}

export function addStackSwitching(module: Uint8Array): RewrittenModule {
  const { signatures, typeIndices, bodies, imports, userFunctionCount, globalCount } =
    parseModule(module);
  const added: Record<number, Bytes[]> = {
    [TYPE_SECTION]: [[0x60, 0, 0]],
    [FUNCTION_SECTION]: [],
    [GLOBAL_SECTION]: [],
    [EXPORT_SECTION]: [],
  };
  const addGlobal = (type: number, value: number[]) =>
    globalCount + (added[GLOBAL_SECTION] as Bytes[]).push([type, 1, ...value, END]) - 1;
  const budget = addGlobal(I32, encodeConstant(STACK_BUDGET));
  const spillGlobals = new Map<string, number>();
  const getSpillGlobal = (type: number, position: number) => {
    const key = `${type} ${position}`;
    if (!spillGlobals.has(key)) spillGlobals.set(key, addGlobal(type, ZEROS[type] as number[]));
    return spillGlobals.get(key) as number;
  };

  const userBodies = bodies.slice(0, userFunctionCount);
  const [guards, resumers]: [Bytes[], Bytes[]] = [[], []];
  const callsPerStack: number[] = [];
  for (const [index, body] of userBodies.entries()) {
    const { parameters, results } = signatures[typeIndices[index] as number] as FunctionType;
    const original = imports.length + bodies.length + index;
    const savedBudget = parameters.length; // The local that holds the budget before this call.
    const restoreBudget = [...getLocal(savedBudget), ...setGlobal(budget)];
    const cost = estimateFrameBytes(parameters.length, countLocals(body));
    callsPerStack.push(Math.ceil(STACK_BUDGET / cost));
    guards.push(
      prefixWithSize([
        ...[1, 1, I32],
        ...[
          ...getGlobal(budget),
          ...teeLocal(savedBudget),
          ...encodeConstant(0),
          I32_LT_S,
          IF,
          NO_RESULT,
        ],
        ...parameters.flatMap((type, i) => [...getLocal(i), ...setGlobal(getSpillGlobal(type, i))]),
        ...[
          ...encodeConstant(index),
          ...callFunction(imports.indexOf("switch_stack")),
          ...restoreBudget,
        ],
        ...[...results.flatMap((type, i) => getGlobal(getSpillGlobal(type, i))), RETURN, END],
        ...[...getLocal(savedBudget), ...encodeConstant(cost)],
        ...[I32_SUB, ...setGlobal(budget)],
        ...[
          ...parameters.flatMap((_, i) => getLocal(i)),
          ...callFunction(original),
          ...restoreBudget,
          END,
        ],
      ]),
    );
    resumers.push(
      prefixWithSize([
        ...[0, ...encodeConstant(STACK_BUDGET), ...setGlobal(budget)],
        ...[
          ...parameters.flatMap((type, i) => getGlobal(getSpillGlobal(type, i))),
          ...callFunction(original),
        ],
        ...[
          ...results
            .map((type, i) => setGlobal(getSpillGlobal(type, i)))
            .reverse()
            .flat(),
          END,
        ],
      ]),
    );
    const name = [...new TextEncoder().encode(`resume${index}`)];
    added[EXPORT_SECTION]?.push([
      ...prefixWithSize(name),
      0,
      ...encodeUnsigned(original + userFunctionCount),
    ]);
  }
  added[FUNCTION_SECTION] = [
    ...typeIndices.slice(0, userFunctionCount),
    ...userBodies.map(() => signatures.length),
  ].map(encodeUnsigned);
  const code = [...guards, ...bodies.slice(userFunctionCount), ...userBodies, ...resumers];
  return { ...assembleModule(module, added, code, userBodies), callsPerStack };
}

function parseModule(module: Uint8Array) {
  const contentById = new Map(listSections(module).map(({ id, content }) => [id, content]));
  const readSection = <T>(id: number, readItem: (reader: BinaryReader) => T) => {
    const reader = new BinaryReader(contentById.get(id) ?? Uint8Array.of(0));
    return reader.readVector(() => readItem(reader));
  };
  // The module imports only functions. An entry is a module name, a field name, a kind and a type.
  const imports = readSection(
    IMPORT_SECTION,
    (reader) =>
      [reader.readName(), reader.readName(), reader.readUnsigned(), reader.readUnsigned()][1],
  );
  const exports = new Map(
    readSection(EXPORT_SECTION, (reader) => [
      reader.readName(),
      [reader.readUnsigned(), reader.readUnsigned()][1],
    ]),
  );
  return {
    imports,
    signatures: readSection(TYPE_SECTION, (reader): FunctionType => {
      reader.readUnsigned();
      return {
        parameters: reader.readVector(() => reader.readUnsigned()),
        results: reader.readVector(() => reader.readUnsigned()),
      };
    }),
    typeIndices: readSection(FUNCTION_SECTION, (reader) => reader.readUnsigned()),
    bodies: readSection(CODE_SECTION, (reader) => reader.readWithSizePrefix()),
    globalCount: new BinaryReader(contentById.get(GLOBAL_SECTION) as Uint8Array).readUnsigned(),
    userFunctionCount: (exports.get("end_of_program") as number) - imports.length,
  };
}

function countLocals(body: Uint8Array): number {
  const reader = new BinaryReader(body);
  reader.readUnsigned();
  const groups = reader.readVector(
    () => [reader.readUnsigned(), reader.readUnsigned()][0] as number,
  );
  return groups.reduce((sum, count) => sum + count, 0);
}

function assembleModule(
  module: Uint8Array,
  added: Record<number, Bytes[]>,
  code: Bytes[],
  userBodies: Uint8Array[],
): Omit<RewrittenModule, "callsPerStack"> {
  const parts: Bytes[] = [module.subarray(0, 8)];
  // Custom sections (id 0) are dropped: the symbolizer reads the original module's line tables.
  for (const { id, content } of listSections(module).filter(({ id }) => id !== 0)) {
    const reader = new BinaryReader(content);
    const addedItems = added[id];
    let items: Bytes[] = [content];
    if (id === CODE_SECTION) items = [encodeUnsigned(code.length), ...code];
    else if (addedItems)
      items = [
        encodeUnsigned(reader.readUnsigned() + addedItems.length),
        reader.getRemainingBytes(),
        ...addedItems,
      ];
    parts.push([id, ...encodeUnsigned(sumLengths(items))], ...items);
  }
  const bytes = new Uint8Array(sumLengths(parts));
  let offset = 0;
  let start = 0;
  for (const part of parts) {
    if (part === userBodies[0]) start = offset;
    bytes.set(part, offset);
    offset += part.length;
  }
  const distance = start - ((userBodies[0]?.byteOffset ?? 0) - module.byteOffset);
  return { bytes, moved: { start, end: start + sumLengths(userBodies), distance } };
}

function sumLengths(parts: Bytes[]): number {
  return parts.reduce((sum, part) => sum + part.length, 0);
}
