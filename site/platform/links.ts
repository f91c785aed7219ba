/** Encodes and decodes the fragment of a permalink. docs/formats.md is the specification. */
import {
  array,
  boolean,
  check,
  integer,
  is,
  nullable,
  number,
  object,
  optional,
  picklist,
  pipe,
  string,
  union,
  unknown,
} from "valibot";
import {
  type Content,
  DEFAULT_LANGUAGE,
  type JudgeSettings,
  TABS,
  type Tab,
  type ViewOptions,
} from "./content";
import { normalizeNewlines } from "./text";
import { createRecordSchema, parseJson } from "./validation";

/** The JSON object in a link. Its keys are public, and must not be renamed. */
export interface LinkPayload {
  puzzle: string;
  input: string;
  options?: ViewOptions;
  step?: number | undefined;
  output?: string;
  /** If false, the figure plays the built-in solver's answer instead of `output`. */
  replay?: boolean;
  code?: string;
  /** `language`, `standard` and `checks` apply to `code`. */
  language?: string;
  standard?: string;
  checks?: boolean;
  tab?: Tab;
  rule?: string;
  /** `level`, `moves` and `seed` describe a game that is played on `input`. */
  level?: string;
  moves?: readonly string[];
  seed?: number;
}

/** The values and sizes that a page accepts in a link. */
export interface LinkConfig {
  puzzle: string;
  rules: readonly { name: string }[];
  languages: Record<string, { standards: readonly string[] }>;
  limits: { inputChars: number; linkBytes: number };
}

const LINK_VERSION = 1;
const INFLATE_CHUNK_BYTES = 4096;
const MAX_PUZZLE_NAME_CHARS = 40;
const MAX_SUFFIX_CHARS = 3;

export const IntegerSchema = pipe(number(), integer());
export const ViewOptionsSchema = pipe(
  createRecordSchema(nullable(union([string(), number(), boolean()]))),
  check((options) => options.constructor === Object),
);

/** The fields whose valid values are the same on every page. */
const PayloadSchema = object({
  puzzle: string(),
  input: string(),
  options: optional(ViewOptionsSchema),
  step: optional(IntegerSchema),
  output: optional(string()),
  code: optional(string()),
  tab: optional(picklist(TABS)),
  level: optional(string()),
  moves: optional(array(string())),
  seed: optional(IntegerSchema),
});

/** A link cannot be encoded or decoded. `reason` is a message key under `page.link`. */
export class LinkError extends Error {
  constructor(
    readonly reason: "damaged" | "newer" | "other" | "too_large",
    readonly detail = "",
  ) {
    super(reason);
  }
}

/** Returns the fragment, including its `#`. Rejects with a LinkError if `payload` is too large. */
export async function encodeLink(payload: LinkPayload, { limits }: LinkConfig): Promise<string> {
  const json = new Blob([JSON.stringify(payload)]);
  if (json.size > limits.linkBytes || payload.input.length > limits.inputChars) {
    throw new LinkError("too_large");
  }
  const compressed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(compressed), (byte) => String.fromCharCode(byte)).join(""),
  );
  return `#v${LINK_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * Rejects with a LinkError if `fragment` is invalid under `config`. Unknown fields remain in the
 * result, since the stress page validates its own.
 */
export async function decodeLink(fragment: string, config: LinkConfig): Promise<LinkPayload> {
  // Markdown escapes `_` with a backslash, and prose appends punctuation. The payload ends at the
  // first character outside base64url, and its checksum still detects a truncation.
  const [, version, base64 = ""] =
    /^#v(\d+)\.([\w-]*)/.exec(fragment.replace(/\\|%5C/gi, "")) ?? [];
  if (Number(version) > LINK_VERSION) throw new LinkError("newer", version);
  if (version !== `${LINK_VERSION}`) throw new LinkError("damaged");
  const json = await inflatePayload(base64, config.limits.linkBytes);
  const payload = parseJson(unknown(), json);
  if (!is(PayloadSchema, payload)) throw new LinkError("damaged");
  if (payload.puzzle !== config.puzzle) {
    throw new LinkError("other", payload.puzzle.slice(0, MAX_PUZZLE_NAME_CHARS));
  }
  if (!is(createSettingsSchema(config), payload)) throw new LinkError("damaged");
  if (payload.input.length > config.limits.inputChars) throw new LinkError("too_large");
  return payload;
}

/** Returns the fragment if `text` is one permalink: bare, quoted, bracketed or in Markdown. */
export function findLinkFragment(text: string): string | undefined {
  return /^\s*(?:\[[^\]\n]*\])?[(<["'`*_]*https?:[^#\s]*(#v\S*)\s*$/.exec(text)?.[1];
}

/** The link fields for the compiler's settings. Default values are omitted. */
export function encodeBuildSettings(
  settings: Pick<JudgeSettings, "standard" | "checks">,
): Pick<LinkPayload, "standard" | "checks"> {
  return {
    ...(settings.standard && { standard: settings.standard }),
    ...(!settings.checks && { checks: false }),
  };
}

export function createLinkContent(text: string): Content {
  return { text: normalizeNewlines(text), origin: "link" };
}

export function createStandardSchema({ languages }: LinkConfig) {
  return picklist(Object.values(languages).flatMap(({ standards }) => standards));
}

/** The fields whose valid values depend on `config`. */
function createSettingsSchema(config: LinkConfig) {
  return object({
    rule: optional(picklist(config.rules.map(({ name }) => name))),
    language: optional(picklist(Object.keys(config.languages)), DEFAULT_LANGUAGE),
    standard: optional(createStandardSchema(config)),
  });
}

/** A trailing `_` or `-` may be base64url or punctuation, so a failure is retried without it. */
async function inflatePayload(base64: string, maxBytes: number, suffixChars = 0): Promise<string> {
  return inflateBase64(base64, maxBytes).catch((error) => {
    if (error instanceof LinkError) throw error;
    if (suffixChars === MAX_SUFFIX_CHARS || !/[_-]$/.test(base64)) throw new LinkError("damaged");
    return inflatePayload(base64.slice(0, -1), maxBytes, suffixChars + 1);
  });
}

async function inflateBase64(base64: string, maxBytes: number): Promise<string> {
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  let offset = 0;
  let inflatedBytes = 0;
  // DecompressionStream inflates a whole chunk at once, so only small chunks can enforce `maxBytes`.
  const compressedChunks = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= binary.length) return controller.close();
      const chunk = binary.slice(offset, offset + INFLATE_CHUNK_BYTES);
      controller.enqueue(Uint8Array.from(chunk, (character) => character.charCodeAt(0)));
      offset += INFLATE_CHUNK_BYTES;
    },
  });
  const reader = compressedChunks.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    inflatedBytes += part.value.length;
    if (inflatedBytes > maxBytes) {
      void reader.cancel();
      throw new LinkError("too_large");
    }
    parts.push(part.value);
  }
  return new Blob(parts).text();
}
