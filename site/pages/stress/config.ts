/** The part of the build's configuration that only the stress page has. */
import { config } from "../../platform/config";
import type { SizeLimits } from "./state/directory";
import type { NameTable, Role } from "./state/file-names";
import type { StressSiteConfig } from "./state/site-config";

interface StarterProgram {
  title: string;
  text: string;
  role: Role;
  language: string;
}

interface StressConfig
  extends NameTable,
    SizeLimits,
    Pick<StressSiteConfig, "worked" | "workedTests"> {
  starters: StarterProgram[];
}

export const stressConfig = (config as typeof config & { stress: StressConfig }).stress;
