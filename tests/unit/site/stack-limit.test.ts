import assert from "node:assert/strict";
import { test } from "node:test";
import { attributeStackOverflow } from "../../../site/execution/languages/cpp/stack-limit";

const CASES: [depth: number, source: string, stdin: string, outcome: string][] = [
  [3e6, "int a[100005], MOD = 1e9 + 7;", "3\n1 2 1000000000", "crashed"],
  [5e5, "", "3", "unjudged"],
  [3e6, "", "5000000", "unjudged"],
  [3e6, "", "3000 3000", "unjudged"],
  [3e6, "", "1 ".repeat(3e6), "unjudged"],
  [3e6, "f(5'000'000)", "1", "unjudged"],
  [3e6, "f(5e6)", "1", "unjudged"],
  [3e6, "f(1 << 23)", "1", "unjudged"],
];

test("an overflow is a crash only if no size in the source or input explains its depth", () => {
  for (const [depth, source, stdin, outcome] of CASES) {
    const run = { outcome: "crashed", cause: "stack_overflow", detail: `${depth}` } as const;
    const attributed = attributeStackOverflow(run, source, { stdin });
    assert.equal(attributed.outcome, outcome, `${depth} ${source} ${stdin.slice(0, 20)}`);
  }
});
