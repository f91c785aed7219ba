/** The result of a job on a user's own problem. pysrc/puzzlepad/rpc/package_job_problem.py creates it. */

import type { JudgedRun, TextRange } from "../backend/results";

export interface StressRun extends JudgedRun {
  /** The path of the program that the verdict and `run` are about. */
  file: string;
  expected: string | null;
  marks: [TextRange, TextRange] | null;
  /** Comparison options under which the output would pass. */
  suggestion: { tolerance?: number; ignore_case?: boolean } | null;
}
