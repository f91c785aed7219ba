/** Displays a run's standard output and standard error. */
import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { JudgedRun, TextRange } from "../../backend/results";
import { t } from "../../platform/i18n";

/** Longer text is truncated, because it is slow to lay out. */
export const MAX_DISPLAYED_CHARS = 20_000;

type RunProps = Pick<JudgedRun, "run"> & Pick<Props, "highlight" | "isStale">;

export function Stdout({ run, ...props }: RunProps) {
  if (!run.stdout && run.outcome !== "finished") return null;
  return <OutputText name="stdout" text={run.stdout} note={formatResourceUsage(run)} {...props} />;
}

export function Stderr({ run, isStale }: RunProps) {
  const isCompilerLog = run.outcome === "not_built";
  return run.stderr ? (
    <OutputText
      name={isCompilerLog ? "log" : "stderr"}
      text={run.stderr}
      isScrolledToEnd={!isCompilerLog}
      isStale={isStale}
    />
  ) : null;
}

/** Such as "12 ms · 3 MB". The memory is accurate to about 1 MB. */
export function formatResourceUsage({ seconds, memory_bytes }: JudgedRun["run"]): string {
  const time = t("code.time", { ms: Math.round(seconds * 1000) });
  if (typeof memory_bytes !== "number") return time;
  const megabytes = memory_bytes / 2 ** 20;
  return `${time} · ${t("code.memory", { megabytes: megabytes < 1 ? "<1" : Math.round(megabytes) })}`;
}

interface ExcerptProps {
  text: string;
  /** Shows the end of `text` instead of its start, as a traceback needs. */
  isScrolledToEnd?: boolean;
  /** A range of `text` to highlight and scroll into view. */
  highlight?: TextRange | null | undefined;
}

interface Props extends ExcerptProps {
  name: "stdout" | "stderr" | "log" | "expected";
  note?: string;
  /** Whether `text` belongs to a result that is no longer current. */
  isStale?: boolean | undefined;
}

export function OutputText({ name, text, note, isScrolledToEnd, highlight, isStale }: Props) {
  const containerRef = useRef<HTMLElement>(null);
  useScrollToHighlight(containerRef, text, highlight, isScrolledToEnd);
  const currentNote = text.length > MAX_DISPLAYED_CHARS ? t("code.truncated") : note;
  return (
    <OutputFrame
      id={`code-${name}`}
      title={t(`code.${name}`)}
      note={isStale ? t("code.outdated") : currentNote}
      {...{ isStale, containerRef }}
    >
      <TextExcerpt {...{ text, highlight, isScrolledToEnd }} />
    </OutputFrame>
  );
}

interface FrameProps extends Pick<Props, "isStale"> {
  id: string;
  title: string;
  note: string | undefined;
  /** The id of an enclosing heading, which keeps the region's accessible name unique. */
  groupTitleId?: string;
  containerRef?: RefObject<HTMLElement | null>;
  children: ComponentChildren;
}

export function OutputFrame(props: FrameProps) {
  const { id, title, note, isStale, groupTitleId = "", containerRef = null, children } = props;
  const labelIds = `${groupTitleId} ${id}-title`.trim();
  return (
    <div class="output-text" data-stale={!!isStale}>
      <h3 id={`${id}-title`}>
        {title} <span class="hint">{note}</span>
      </h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <section ref={containerRef} tabIndex={0} aria-labelledby={labelIds} class="text">
        <pre id={id} data-empty={t("code.empty")}>
          {children}
        </pre>
      </section>
    </div>
  );
}

/** At most `maxChars` of `text`, around `highlight`. */
export function TextExcerpt(props: ExcerptProps & { maxChars?: number }) {
  const { text, highlight, isScrolledToEnd, maxChars = MAX_DISPLAYED_CHARS } = props;
  const preferredStart = isScrolledToEnd ? text.length : (highlight?.[0] ?? 0) - maxChars / 2;
  const start = Math.max(0, Math.min(preferredStart, text.length - maxChars));
  const end = start + maxChars;
  return (
    <>
      {start > 0 && "…"}
      {text.slice(start, highlight?.[0] ?? end) || null}
      {highlight && text && (
        <mark>{text.slice(highlight[0], Math.min(highlight[1], end)) || null}</mark>
      )}
      {(highlight && text.slice(highlight[1], end)) || null}
      {end < text.length && "…"}
    </>
  );
}

/** `containerRef` must be the positioned element that scrolls a `TextExcerpt`. */
export function useScrollToHighlight(
  containerRef: RefObject<HTMLElement | null>,
  text: string,
  highlight: ExcerptProps["highlight"],
  isScrolledToEnd = false,
): void {
  useLayoutEffect(() => {
    const container = containerRef.current;
    const markElement = container?.querySelector("mark");
    if (isScrolledToEnd) container?.scrollTo(0, container.scrollHeight);
    if (container && markElement) {
      container.scrollTo(
        markElement.offsetLeft - container.clientWidth / 2,
        markElement.offsetTop - container.clientHeight / 2,
      );
    }
  }, [isScrolledToEnd, text, highlight]);
}
