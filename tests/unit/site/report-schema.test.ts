/** Validation of the reports that a sandbox worker sends. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { createReportParser } from "../../../site/execution/sandbox/report-schema";

const parseReport = createReportParser(4);
const DEFAULT_REPORT = {
  outcome: "crashed",
  stdout: "",
  stderr: "",
  seconds: 0,
  memory_bytes: null,
  cause: "",
  detail: "",
  line: null,
  fault: "",
  notes: {},
  frames: [],
  written_files: [],
  has_read_stdin: null,
};

test("missing and invalid fields get defaults, and unknown fields are dropped", () => {
  assert.deepEqual(parseReport({ first: true }), DEFAULT_REPORT);
  for (const value of [undefined, null, -1, NaN, Infinity, 1n, {}]) {
    const report = Object.fromEntries(Object.keys(DEFAULT_REPORT).map((key) => [key, value]));
    assert.deepEqual(parseReport(report), DEFAULT_REPORT, String(value));
  }
  assert.deepEqual(parseReport({ outcome: "accepted", line: 1.5 }), DEFAULT_REPORT);
  assert.notEqual(parseReport({}).notes, parseReport({}).notes);
});

test("long fields are truncated to well-formed text, and invalid items are replaced", () => {
  const report = parseReport({
    stdout: "abc😀",
    notes: { kind: 1, ...Array(7).fill("x"), extra: "x" },
    frames: ["1", 1.5, ...Array(200).fill(7)],
    written_files: [null, ...Array(20).fill(["name", "abcde"])],
  });
  assert.equal(report.stdout, "abc\ufffd");
  assert.deepEqual(report.notes, { ...Array(7).fill("x"), kind: "" });
  assert.deepEqual(report.frames, Array(98).fill(7));
  assert.deepEqual(report.written_files, [["", ""], ...Array(7).fill(["name", "abcd"])]);
});
