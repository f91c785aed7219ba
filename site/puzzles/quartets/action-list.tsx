/** A virtualized list of actions: only the rows in or near the viewport are rendered. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../platform/i18n";
import { getSuit, type SerializedAction } from "./figure";

const COMPACT_ROW_HEIGHT = 26;
const ROW_HEIGHT = matchMedia("(pointer: coarse)").matches ? 36 : COMPACT_ROW_HEIGHT;
const OVERSCAN_ROWS = 3;

interface Props {
  actions: readonly number[];
  /** The number of the selected action. */
  step: number;
  setStep(step: number): void;
  renderEntry(action: number): ComponentChildren;
  isHighlighted(action: number): boolean;
  isFutureDimmed?: boolean;
  /**
   * Uses the compact row height on touch screens too, for a list whose rows are rarely selected.
   */
  isCompact?: boolean;
  /** An action to scroll into view without selecting it. */
  scrollTarget?: number | undefined;
  onHover?(action: number | undefined): void;
}

export function ActionList(props: Props) {
  const { actions, step, setStep } = props;
  const rowHeight = props.isCompact ? COMPACT_ROW_HEIGHT : ROW_HEIGHT;
  const findRowIndex = (action: number) => actions.findLastIndex((other) => other <= action);
  const currentIndex = findRowIndex(step);
  const { listRef, first, count, handleScroll } = useVirtualList(actions, rowHeight, [
    currentIndex,
    props.scrollTarget && findRowIndex(props.scrollTarget),
  ]);
  const renderedActions = actions.slice(first, first + count);

  function handleKeyDown(event: KeyboardEvent): void {
    const upOffset = actions[currentIndex] === step ? -1 : 0;
    const offset = { ArrowUp: upOffset, ArrowDown: 1, PageUp: -10, PageDown: 10 }[event.key];
    if (offset === undefined) return;
    event.preventDefault();
    setStep(actions[Math.max(0, Math.min(actions.length - 1, currentIndex + offset))] ?? step);
  }

  return (
    <div
      ref={listRef}
      class="q-rows"
      role="listbox"
      tabIndex={0}
      hidden={!actions.length}
      aria-label={t("quartets.view.log")}
      aria-activedescendant={renderedActions.includes(step) ? `action-${step}` : undefined}
      onScroll={handleScroll}
      onKeyDown={handleKeyDown}
      onPointerLeave={() => props.onHover?.(undefined)}
    >
      <div style={{ height: `${actions.length * rowHeight}px` }}>
        {renderedActions.map((action, offset) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
          <div
            key={offset}
            id={`action-${action}`}
            role="option"
            aria-selected={action === step}
            aria-posinset={first + offset + 1}
            aria-setsize={actions.length}
            class={`q-row${props.isHighlighted(action) ? " q-highlighted" : ""}${props.isFutureDimmed && action > step ? " q-future" : ""}`}
            style={{ height: `${rowHeight}px`, top: `${(first + offset) * rowHeight}px` }}
            onClick={() => setStep(action)}
            onPointerMove={(event) => event.pointerType === "mouse" && props.onHover?.(action)}
          >
            {props.renderEntry(action)}
          </div>
        ))}
      </div>
    </div>
  );
}

interface EntryProps {
  action: number;
  row: SerializedAction;
  cards: readonly string[];
  /** Whether a proof cites the action's denial (if `isDenial`) or its question (otherwise). */
  isMarked?(isDenial: boolean): boolean;
  note?: string | undefined;
}

export function ActionEntry({
  action,
  row: [kind, player, target, card],
  cards,
  isMarked,
  note,
}: EntryProps) {
  const suitLabel = kind === "Q" ? t("quartets.view.set", { suit: getSuit(card) + 1 }) : undefined;
  return (
    <>
      <span class="q-number">{action}</span>
      <span class={`q-dot q-p${player}`}>{player}</span>
      <span class="q-verb">{t(`quartets.view.${suitLabel ? "lays" : "asks"}`)}</span>
      {!suitLabel && <span class={`q-dot q-p${target}`}>{target}</span>}
      {!suitLabel && <span class="q-verb">{t("quartets.view.for")}</span>}
      <b class={isMarked?.(false) ? "q-token q-marked" : "q-token"}>{suitLabel ?? cards[card]}</b>
      <span class={isMarked?.(true) ? "q-token q-marked" : "q-token"}>
        {suitLabel ? "" : t(`quartets.view.${kind}`)}
      </span>
      <span class={`q-note q-note-${note}`}>{note ? t(`quartets.view.note.${note}`) : ""}</span>
    </>
  );
}

/**
 * Returns the range of rows to render. Scrolls to an index in `trackedRows` when that index, `list`
 * or the viewport's height changes.
 */
function useVirtualList(
  list: readonly unknown[],
  rowHeight: number,
  trackedRows: (number | undefined)[],
) {
  const listRef = useRef<HTMLDivElement>(null);
  const [height, setHeight] = useState(0);
  const [, setRenderCount] = useState(0);
  const state = useRef({
    top: 0,
    list,
    height,
    trackedRows: [] as typeof trackedRows,
  }).current;
  const isReset = list !== state.list || height !== state.height;
  const targetRow = trackedRows.findLast(
    (row, index) => row !== undefined && (isReset || row !== state.trackedRows[index]),
  );
  // Compute the offset while rendering, not on the scroll event, so that no frame lacks rows.
  const isOutsideViewport = (row: number) =>
    row * rowHeight < state.top || (row + 1) * rowHeight > state.top + height;
  const needsScroll = targetRow !== undefined && (isReset || isOutsideViewport(targetRow));
  if (needsScroll) {
    state.top = Math.max(
      0,
      Math.min((targetRow + 0.5) * rowHeight - height / 2, list.length * rowHeight - height),
    );
  }
  Object.assign(state, { list, height, trackedRows });

  useLayoutEffect(() => {
    if (needsScroll && listRef.current) listRef.current.scrollTop = state.top;
  });
  useLayoutEffect(() => {
    const element = listRef.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setHeight(element.clientHeight));
    observer.observe(element);
    setHeight(element.clientHeight);
    return () => observer.disconnect();
  }, []);

  function handleScroll(): void {
    const top = listRef.current?.scrollTop ?? 0;
    if (Math.abs(top - state.top) < 1) return;
    state.top = top;
    setRenderCount((renderCount) => renderCount + 1);
  }

  const first = Math.max(0, Math.floor(state.top / rowHeight) - OVERSCAN_ROWS);
  return { listRef, first, count: Math.ceil(height / rowHeight) + 2 * OVERSCAN_ROWS, handleScroll };
}
