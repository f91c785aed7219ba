/** The verdict of a check, a run or a stress test. A page shows at most one. */
import type { ComponentChildren } from "preact";
import type { Status } from "../backend/results";

export interface VerdictProps {
  status: Status;
  title: string;
  lines: readonly string[];
  /** The source line that caused the failure. */
  line?: number | null | undefined;
  /** Says what has changed since the verdict, if anything has. */
  staleMessage?: string | undefined;
  /** Set if nothing was compared, so that an "accepted" status is not shown as a pass. */
  isNeutral?: boolean;
  children?: ComponentChildren;
}

/** Render this inside a live region, so that screen readers announce it. */
export function Verdict(props: VerdictProps) {
  const { status, title, lines, line, staleMessage, isNeutral, children } = props;
  return (
    <div
      class={isNeutral ? "verdict neutral" : "verdict"}
      data-testid="verdict"
      data-status={status}
      data-line={line ?? undefined}
      data-stale={!!staleMessage}
    >
      {staleMessage && <p class="verdict-stale">{staleMessage}</p>}
      <p class="verdict-title">{title}</p>
      {lines.map((text, index) => (
        <p key={index}>{text}</p>
      ))}
      {children}
    </div>
  );
}

/** Scrolls by the minimum distance that brings `container` into the viewport. */
export function scrollToResult(container: HTMLElement): void {
  requestAnimationFrame(() => container.scrollIntoView({ block: "nearest" }));
}
