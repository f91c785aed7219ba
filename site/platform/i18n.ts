import { config, lang } from "./config";
import type { LocalizedText } from "./content";
import { LinkError } from "./links";

let numberFormat: Intl.NumberFormat | undefined;

export function formatNumber(value: number | bigint): string {
  // The first use of Intl takes about a frame, and a small integer does not need it.
  if (Number.isInteger(Number(value)) && Math.abs(Number(value)) < 1000) return `${value}`;
  numberFormat ??= new Intl.NumberFormat(lang);
  return numberFormat.format(value);
}

/**
 * Returns the message `key` with its `{placeholders}` filled from `args`. Plurals and particles are
 * supported only in Python.
 */
export function t(key: string, args: Record<string, string | number> = {}): string {
  const template = config.messages[key];
  if (template === undefined) throw new Error(`The page has no message with the key "${key}"`);
  return template.replace(/\{(\w+)\}/g, (_, placeholder: string) => {
    const value = args[placeholder];
    if (value === undefined)
      throw new Error(`args has no "${placeholder}", which the message "${key}" needs`);
    return typeof value === "string" ? value : formatNumber(value);
  });
}

export function formatError(error: Error): string {
  return error instanceof LinkError
    ? t(`page.link.${error.reason}`, { detail: error.detail })
    : error.message;
}

export function localizeText(text: LocalizedText): string {
  return text[lang] ?? "";
}
