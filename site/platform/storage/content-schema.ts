/** The stored form of the state that both kinds of page have. These keys must not be renamed. */
import {
  boolean,
  fallback,
  type GenericSchema,
  lazy,
  nullable,
  number,
  object,
  optional,
  picklist,
  string,
} from "valibot";
import { type Content, DEFAULT_TIME_LIMITS, type JudgeSettings } from "../content";
import { omitUndefined } from "../records";

const STORED_ORIGINS = ["edit", "fresh", "draft", "link", "page"] as const;

interface StoredLinkSettings {
  rule?: string | null;
  standard?: string | null;
  checks?: boolean;
}

export interface StoredContent {
  text: string;
  origin: (typeof STORED_ORIGINS)[number];
  name?: string;
  language?: string;
  displaced?: StoredContent;
  settings?: StoredLinkSettings;
}

/** A missing or invalid value becomes null, so that one field does not invalidate its record. */
export function defaultToNull<Schema extends GenericSchema>(schema: Schema) {
  return fallback(nullable(schema), null);
}

/** A missing or invalid value becomes undefined. */
export function defaultToUndefined<Schema extends GenericSchema>(schema: Schema) {
  return fallback(optional(schema), undefined);
}

export const OriginSchema = fallback(picklist(STORED_ORIGINS), "draft");

export const ContentSchema: GenericSchema<unknown, StoredContent> = object({
  text: string(),
  origin: OriginSchema,
  name: defaultToUndefined(string()),
  language: defaultToUndefined(string()),
  displaced: defaultToUndefined(lazy(() => ContentSchema)),
  settings: defaultToUndefined(
    object({
      rule: defaultToUndefined(nullable(string())),
      standard: defaultToUndefined(nullable(string())),
      checks: defaultToUndefined(boolean()),
    }),
  ),
});

export const BUILD_SETTING_ENTRIES = {
  standard: defaultToNull(string()),
  checks: fallback(boolean(), true),
};

export const TIME_LIMIT_ENTRIES = {
  timeLimit: fallback(number(), DEFAULT_TIME_LIMITS.timeLimit),
  huntSeconds: fallback(number(), DEFAULT_TIME_LIMITS.huntSeconds),
};

export function encodeContent(content: Content): StoredContent {
  return {
    text: content.text,
    origin: content.origin,
    name: content.name,
    language: content.language,
    displaced: content.replacedContent && encodeContent(content.replacedContent),
    settings: content.settings && encodeLinkSettings(content.settings),
  };
}

export function decodeContent(stored: StoredContent): Content {
  return omitUndefined<Content>({
    text: stored.text,
    origin: stored.origin,
    name: stored.name,
    language: stored.language,
    replacedContent: stored.displaced && decodeContent(stored.displaced),
    settings: stored.settings && decodeLinkSettings(stored.settings),
  });
}

function encodeLinkSettings(settings: Partial<JudgeSettings>): StoredLinkSettings {
  return { rule: settings.rule, standard: settings.standard, checks: settings.checks };
}

function decodeLinkSettings(stored: StoredLinkSettings): Partial<JudgeSettings> {
  return omitUndefined<Partial<JudgeSettings>>({
    rule: stored.rule,
    standard: stored.standard,
    checks: stored.checks,
  });
}
