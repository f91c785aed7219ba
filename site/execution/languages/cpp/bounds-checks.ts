/**
 * Completes Clang's array-bounds checks, by editing the unoptimised LLVM IR of a program.
 *
 * Clang lets an index equal the array's length unless the element is read or assigned directly,
 * since `&a[n]` is valid. That misses `a[i][n]++`, a reference to `a[i][n]` and a `scanf` into it.
 * AddressSanitizer misses them too, because the address lies in the next row. The IR shows how each
 * address is used, so the check is made strict wherever that use is a dereference.
 */

const VALUE = String.raw`%[\w.$]+`;
/** Matches a check's comparison, its branch to the handler, and the next block's address. */
const LENIENT_CHECK = new RegExp(
  String.raw`^  (${VALUE}) = icmp ule (\w+ [^,]+, [^,]+)(, .*\n  br i1 \1, label %([\w.]+), ` +
    String.raw`label %handler\.out_of_bounds[^]*?\n\4:.*\n(?:  .*\n)*?  (${VALUE}) = getelementptr)`,
  "gm",
);
/** Like `LENIENT_CHECK`, for a constant index, whose comparison Clang has folded. */
const FOLDED_CHECK = new RegExp(
  String.raw`^  br i1 true(, label %([\w.]+), label %handler\.out_of_bounds.*\n\n(?:.+\n)+\n\2:.*\n` +
    String.raw`  (${VALUE}) = getelementptr [\w ]*\[(\d+) x .*, i32 0, i32 \4\b)`,
  "gm",
);
const DEREFERENCES = [
  `^  (?:${VALUE} = load|store) .*, ptr (${VALUE}), align`,
  // The null check that precedes a reference binding, a member access or a method call.
  String.raw`= icmp ne ptr (${VALUE}), null.*\n  br .*label %handler\.type_mismatch`,
  // The copy of a struct.
  String.raw`@llvm\.memcpy[\w.]*\(ptr [^,]*?(${VALUE}), ptr [^,]*, i32 [1-9]`,
  String.raw`@llvm\.memcpy[\w.]*\(ptr [^,]*, ptr [^,]*?(${VALUE}), i32 [1-9]`,
].map((pattern) => new RegExp(pattern, "gm"));
const SCANF_CALL = /@[fs]?scanf\(.*/g;
const POINTER_LOAD = new RegExp(`^  (${VALUE}) = load ptr, ptr (${VALUE}), `);
const POINTER_STORE = new RegExp(`^  store ptr (.+), ptr (${VALUE}), `);

/** runtime/undefined-sanitizer.c defines the handler. */
const CHECK_FUNCTION = `
declare void @__judge_past_end()
define internal void @judge.check(i1 %is_past_end) alwaysinline nounwind {
  br i1 %is_past_end, label %report, label %done
report:
  call void @__judge_past_end()
  br label %done
done:
  ret void
}
`;

export function tightenBoundsChecks(ir: string): string {
  const parts = ir.split(/^(?=define )/m);
  const tightenPart = (part: string) =>
    part.includes("%handler.out_of") ? tightenFunction(part) : part;
  return parts.map(tightenPart).join("") + CHECK_FUNCTION;
}

function tightenFunction(body: string): string {
  const dereferenced = findDereferencedValues(body);
  const unusedAddresses = new Set<string>();
  const tightened = body
    .replace(FOLDED_CHECK, (check, rest, _label, address) =>
      dereferenced.has(address) ? `  br i1 false${rest}` : check,
    )
    .replace(LENIENT_CHECK, (check, condition, operands, rest, _label, address) => {
      if (dereferenced.has(address)) return `  ${condition} = icmp ult ${operands}${rest}`;
      unusedAddresses.add(address);
      return `  ${getFlagName(address)} = icmp eq ${operands}\n${check}`;
    });
  return trackPointerVariables(tightened, unusedAddresses, dereferenced);
}

function findDereferencedValues(body: string): Set<string> {
  const operands = DEREFERENCES.flatMap((pattern) => [...body.matchAll(pattern)]);
  const scanfArguments = body.match(SCANF_CALL)?.join().match(new RegExp(VALUE, "g")) ?? [];
  return new Set([...operands.map((match) => match[1] as string), ...scanfArguments]);
}

/**
 * Handles `int *p = &a[i][n]; *p = 1;`. A local pointer that is assigned one of `addresses` gets a
 * flag, which says whether it is past the end and is checked at each dereference.
 */
function trackPointerVariables(
  body: string,
  addresses: ReadonlySet<string>,
  dereferenced: ReadonlySet<string>,
): string {
  const lines = body.split("\n");
  const variables = new Set<string>();
  for (const line of lines) {
    const [, value = "", variable = ""] = POINTER_STORE.exec(line) ?? [];
    if (addresses.has(value) && body.includes(`  ${variable} = alloca ptr,`))
      variables.add(variable);
  }
  if (!variables.size) return body;
  // Any use but a load or a store lets the variable's address escape, so it cannot be tracked.
  for (const line of lines) {
    if (/= alloca |@llvm\.lifetime/.test(line) || POINTER_LOAD.test(line)) continue;
    const operands = POINTER_STORE.exec(line)?.[1] ?? line;
    for (const value of operands.match(new RegExp(VALUE, "g")) ?? []) variables.delete(value);
  }
  const instrumentLine = (line: string): string[] => {
    const allocated = /^ {2}(\S+) = alloca ptr,/.exec(line)?.[1] ?? "";
    const [, stored = "", target = ""] = POINTER_STORE.exec(line) ?? [];
    const [, loaded = "", source = ""] = POINTER_LOAD.exec(line) ?? [];
    if (variables.has(allocated)) return [`${getFlagName(allocated)} = alloca i1`];
    if (variables.has(target)) {
      const isPastEnd = addresses.has(stored) ? getFlagName(stored) : "false";
      return [`store i1 ${isPastEnd}, ptr ${getFlagName(target)}`];
    }
    if (!variables.has(source) || !dereferenced.has(loaded)) return [];
    const location = /, !dbg !\d+/.exec(line)?.[0] ?? "";
    return [
      `${getFlagName(loaded)} = load i1, ptr ${getFlagName(source)}`,
      `call void @judge.check(i1 ${getFlagName(loaded)})${location}`,
    ];
  };
  return lines.flatMap((line) => [line, ...instrumentLine(line)]).join("\n");
}

function getFlagName(value: string): string {
  return `%past_end.${value.slice(1)}`;
}
