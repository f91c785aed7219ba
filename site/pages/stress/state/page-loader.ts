/** Creates the page for each source of a problem: the example, a template, storage or a link. */
import { LinkError, type LinkPayload } from "../../../platform/links";
import type { SetupPreferences } from "../../../platform/setup/preferences";
import { type FileNames, getStem } from "./file-names";
import { computeChecksum, createStressPage, type StressPage } from "./problem";
import type { ProblemHandle, ProblemRepository } from "./repository";
import { decodeProblemPayload } from "./sharing";
import type { StressSiteConfig } from "./site-config";

export interface OpenPage {
  page: StressPage;
  /** Undefined for the example and the blank problem, which are not stored until they change. */
  handle: ProblemHandle | undefined;
}

export class PageLoader {
  constructor(
    private readonly site: StressSiteConfig,
    private readonly names: FileNames,
    private readonly repository: ProblemRepository,
    private readonly preferences: SetupPreferences,
  ) {}

  createExamplePage(): OpenPage {
    const page = createStressPage({ ...this.site.worked, isExample: true }, "page");
    return { page, handle: undefined };
  }

  /** The solution is in the user's last language, and starts from their template for it. */
  createBlankPage(): OpenPage {
    const { site, preferences } = this;
    const defaultPath = site.roles.defaultNames.solution;
    const suffix = site.languages[preferences.language]?.suffix;
    const solutionPath = suffix ? getStem(defaultPath) + suffix : defaultPath;
    const template = suffix && preferences.getTemplate(preferences.language);
    const files = template ? { [solutionPath]: template } : {};
    const page = createStressPage({ name: site.defaultProblemName, solutionPath, files }, "page");
    return { page, handle: undefined };
  }

  /** Loads the user's newest problem other than `excludedId`, or else the example. */
  async loadNewestPage(excludedId?: string): Promise<OpenPage> {
    const summaries = this.repository.summaries.peek();
    const newest = summaries.find(({ id, fromLink }) => !fromLink && id !== excludedId);
    const handle = newest && (await this.repository.loadProblem(newest.id).catch(() => undefined));
    return handle ? createOpenPage(handle) : this.createExamplePage();
  }

  /** Stores the link's problem. Rejects with a LinkError if `payload` is invalid. */
  async loadLinkPage(fragment: string, payload: LinkPayload) {
    const decoded = decodeProblemPayload(payload, this.site, this.names);
    if (!decoded) throw new LinkError("damaged");
    const { problem, skippedPaths } = decoded;
    const handle = this.repository.addProblem(
      { ...problem, name: problem.name || this.site.defaultProblemName },
      { id: `link-${fragment.length}-${computeChecksum(fragment)}`, fromLink: true },
    );
    await this.repository.flushWrites();
    return { openPage: createOpenPage(handle), skippedPaths };
  }
}

export function createOpenPage(handle: ProblemHandle): OpenPage {
  return { page: createStressPage(handle.problem, handle.fromLink ? "link" : "own"), handle };
}
