/** Derives the problem's samples, limits and input spec from its statement and its tests. */
import { batch, computed, effect, signal } from "@preact/signals";
import type { Calls } from "../../../backend/rpc";
import { EMPTY_CONTENT } from "../../../platform/content";
import { parseValue } from "../../../platform/validation";
import { findUnusedName } from "./database";
import { removeExampleLeftovers } from "./example";
import { isBlank } from "./file-names";
import { computeChecksum, type InferenceRecord, type Problem } from "./problem";
import { describesOtherProblem, isUnedited, replaceSamples, selectSamples } from "./samples";
import { MemoryLimitSchema, TimeLimitSchema } from "./schema";
import type { StressStore } from "./store";

type StatementSummary = Calls["read_statement"]["result"];

/** The delay between the last edit of the statement and its import. */
const IMPORT_DEBOUNCE_MS = 400;

export class SpecInferrer {
  readonly statement = computed(() => this.store.names.getText(this.#problem, "statement"));
  /** Whether the problem has a spec that the user wrote, edited or confirmed. */
  readonly #hasOwnSpec = computed(() => {
    const hasSpec = !!this.store.names.getText(this.#problem, "spec");
    return hasSpec && !isUnedited(this.#problem, this.#specPath);
  });
  /** What the current statement gave, if it was imported since the page loaded. */
  readonly summary = computed(() => {
    const latest = this.#latestImport.value;
    return latest?.text === this.statement.value ? latest.summary : null;
  });
  /** Whether the latest inference was skipped, because it would have replaced the user's spec. */
  readonly hasKeptSpec = signal(false);
  readonly #latestImport = signal<{ text: string; summary: StatementSummary } | null>(null);
  /** The statement, if it has changed since its import, and else an empty string. */
  readonly #newStatement = computed(() => {
    const text = this.statement.value;
    return this.#problem.inference.statement === computeChecksum(text) ? "" : text;
  });
  /** The arguments and the result of the latest inference, which need not be repeated. */
  #latestInference: { key: string; specText: string } | undefined;
  #isStressTestPrepared = false;
  #hasPreloaded = false;

  /**
   * `lang` is the language of the spec's comments, and the likely one of a statement.
   * `outdatedSpecDoubt` is the sentence that marks the user's spec as one for another statement.
   */
  constructor(
    private readonly store: StressStore,
    private readonly lang: string,
    private readonly outdatedSpecDoubt: string,
  ) {
    effect(() => {
      void store.openedProblemCount.value;
      if (!this.#newStatement.value) return;
      const timer = setTimeout(() => this.importStatement(), IMPORT_DEBOUNCE_MS);
      return () => clearTimeout(timer);
    });
  }

  /** Ignores a failure: the first inference retries, and reports its own failure. */
  preloadInference(): void {
    if (this.#hasPreloaded) return;
    this.#hasPreloaded = true;
    this.store.services
      .sendRequest("preload_inference", { statement_lang: this.lang })
      .catch(() => {});
  }

  /**
   * Imports a changed statement, and then infers the spec unless that is the user's own. If
   * `isPasted`, the statement's HTML is replaced with its text, which is easier to read and edit.
   */
  importStatement({ isPasted = false } = {}): Promise<void> {
    return this.store.enqueueTask(async () => {
      if (this.#newStatement.value) await this.#updateProblem({ convertsHtml: isPasted });
    });
  }

  /** Replaces even the user's own spec, which stays among the drafts. */
  replaceSpec(): Promise<void> {
    return this.store.enqueueTask(() => this.#updateProblem({ canReplaceOwnSpec: true }));
  }

  /**
   * Returns a promise if the spec must be inferred first. The call after that returns undefined,
   * so that the stress test starts even if inference has failed.
   */
  prepareStressTest(): Promise<void> | undefined {
    const wasPrepared = this.#isStressTestPrepared;
    this.#isStressTestPrepared = !wasPrepared && (!!this.#newStatement.value || this.#isSpecDue());
    if (!this.#isStressTestPrepared) return undefined;
    return this.store.enqueueTask(() => this.#updateProblem());
  }

  get #problem(): Problem {
    return this.store.problem.value;
  }

  get #specPath(): string {
    return this.store.names.getFirstPath(this.#problem, "spec");
  }

  /** Tests and programs added since the last inference count until there is a counterexample. */
  #isSpecDue(): boolean {
    const { names } = this.store;
    const problem = this.#problem;
    if (names.getText(problem, "generator") || this.#hasOwnSpec.value) return false;
    const args = this.#describeEvidence();
    if (!args.statement_text && !args.samples.length) return false;
    if (!names.getText(problem, "spec")) return true;
    return !problem.failures.length && this.#latestInference?.key !== JSON.stringify(args);
  }

  /** The input box is the sample of a problem that has no other. */
  #describeEvidence(): Calls["infer_spec"]["args"] {
    const { names } = this.store;
    const problem = this.#problem;
    const samples = Object.values(selectSamples(problem, names));
    const { text, origin } = problem.input;
    if (!samples.length && origin !== "page" && !isBlank(text)) samples.push(text);
    const sources = [
      names.getText(problem, "reference"),
      problem.files[problem.solutionPath] ?? "",
    ];
    return {
      statement_text: this.statement.value,
      samples,
      sources: sources.filter((source) => !isBlank(source)),
      comment_lang: this.lang,
    };
  }

  /** A statement counts as imported only after inference, so that a reload repeats both steps. */
  async #updateProblem({ convertsHtml = false, canReplaceOwnSpec = false } = {}): Promise<void> {
    if (!this.#newStatement.value) return this.#inferSpec(canReplaceOwnSpec);
    const text = await this.#readStatement(convertsHtml);
    if (text === undefined) return;
    try {
      await this.#inferSpec(canReplaceOwnSpec);
    } finally {
      if (text === this.statement.value) this.#updateRecord({ statement: computeChecksum(text) });
    }
  }

  /** Returns the statement's text, or undefined if it was changed before the backend replied. */
  async #readStatement(convertsHtml: boolean): Promise<string | undefined> {
    const { store } = this;
    const source = this.statement.value;
    const args = { text: source, converts_html: convertsHtml };
    const summary = await store.services.sendRequest("read_statement", args).catch((error) => {
      if (source === this.#newStatement.value) this.#removeUneditedSpec();
      throw error;
    });
    if (source !== this.#newStatement.value) return undefined;
    const text = summary.convertedText ?? source;
    batch(() => {
      if (text !== source)
        store.writeFile(store.names.getFirstPath(this.#problem, "statement"), text, "edit");
      removeExampleLeftovers(store);
      if (describesOtherProblem(this.#problem, summary.samples, store.names))
        this.#invalidateOldProblem();
      store.updatePage(applyStatement(store, summary));
      this.#latestImport.value = { text, summary };
    });
    return text;
  }

  /** Forgets the counterexamples. The user's own spec is kept, with a doubt. */
  #invalidateOldProblem(): void {
    const { store } = this;
    store.updatePage({ failures: [] });
    if (this.#problem.input.origin === "page") store.updatePage({ input: EMPTY_CONTENT });
    const specText = store.names.getText(this.#problem, "spec");
    const line = `# check: ${this.outdatedSpecDoubt}`;
    if (this.#hasOwnSpec.value && !specText.includes(line))
      store.writeFile(this.#specPath, `${specText.trimEnd()}\n${line}\n`, "edit");
  }

  /** After a failure to read or infer, the spec may describe another problem. */
  #removeUneditedSpec(): void {
    if (isUnedited(this.#problem, this.#specPath)) this.store.removeFiles([this.#specPath]);
  }

  async #inferSpec(canReplaceOwnSpec: boolean): Promise<void> {
    const { store } = this;
    this.hasKeptSpec.value = this.#hasOwnSpec.value && !canReplaceOwnSpec;
    if (this.hasKeptSpec.value) return;
    const path = this.#specPath;
    const [problemNumber, oldText] = [store.openedProblemCount.value, this.#problem.files[path]];
    // While the backend is working, the user may edit the spec or open another problem.
    const isUnchanged = () =>
      store.openedProblemCount.value === problemNumber && this.#problem.files[path] === oldText;
    const specText = await this.#requestSpec().catch((error) => {
      if (isUnchanged()) this.#removeUneditedSpec();
      throw error;
    });
    if (!isUnchanged() || (specText === oldText && isUnedited(this.#problem, path))) return;
    batch(() => {
      store.writeFile(path, specText, "page");
      const { files } = this.#problem.inference;
      this.#updateRecord({ files: { ...files, [path]: computeChecksum(specText) } });
    });
  }

  async #requestSpec(): Promise<string> {
    const args = this.#describeEvidence();
    const key = JSON.stringify(args);
    if (this.#latestInference?.key !== key) {
      const specText = await this.store.services.sendRequest("infer_spec", args);
      this.#latestInference = { key, specText };
    }
    return this.#latestInference.specText;
  }

  #updateRecord(changes: Partial<InferenceRecord>): void {
    this.store.updatePage({ inference: { ...this.#problem.inference, ...changes } });
  }
}

/** Returns the changes that a statement makes to the open problem. */
function applyStatement(
  { problem: { value: problem }, names, site, repository }: StressStore,
  summary: StatementSummary,
): Partial<Problem> {
  const { title, samples, timeLimit, memoryLimit, tolerance, ignoreCase, hasSeveralAnswers } =
    summary;
  const { files, checksums } = replaceSamples(problem, samples, names);
  const limits = computeChecksum([timeLimit, memoryLimit, tolerance, ignoreCase].join());
  const isFirstStatement = problem.inference.limits === null;
  const isUntitled = problem.name.startsWith(site.defaultProblemName);
  return {
    files,
    inference: { statement: null, limits, hasSeveralAnswers, files: checksums },
    // An edit elsewhere in the statement does not revert a limit that the user has changed.
    ...(limits !== problem.inference.limits && {
      timeLimit: parseValue(TimeLimitSchema, timeLimit) ?? problem.timeLimit,
      memoryLimit: parseValue(MemoryLimitSchema, memoryLimit) ?? problem.memoryLimit,
      // An earlier statement's leniency must not carry over, as it could hide a wrong answer.
      tolerance: tolerance ?? (isFirstStatement ? problem.tolerance : 0),
      ignoreCase: ignoreCase || (isFirstStatement && problem.ignoreCase),
    }),
    ...(title && isUntitled && { name: findUnusedName(title, repository.summaries.peek()) }),
  };
}
