import { t } from "../../../platform/i18n";
import type { Bar, Geometry, Marks } from "./figures";
import { getMaxLabelWidth, SvgFrame } from "./svg-frame";

const LINE_HEIGHT = 18;
const DEFAULT_WIDTH = 360;
/** If labelled bars would exceed this total width, the bars are drawn narrow and unlabelled. */
const MAX_LABELLED_WIDTH = 900;

export function Bars({ arrays, names, start, marks }: Geometry["bars"] & Marks) {
  const barCount = arrays[0]?.length ?? 0;
  const labelledBarWidth = Math.max(
    getMaxLabelWidth(arrays.flat()) + 4,
    Math.min(40, DEFAULT_WIDTH / barCount),
    16,
  );
  const isLabelled = labelledBarWidth * barCount <= MAX_LABELLED_WIDTH;
  const barWidth = isLabelled ? labelledBarWidth : DEFAULT_WIDTH / barCount;
  const valueHeight = arrays.length > 1 ? 56 : 96;
  const getRowHeight = (bars: Bar[]) =>
    valueHeight + LINE_HEIGHT + (bars.some((bar) => bar.height < 0) ? LINE_HEIGHT : 0);
  const getRowTop = (row: number) =>
    arrays.slice(0, row).reduce((sum, bars) => sum + getRowHeight(bars), 0);
  const bottom = getRowTop(arrays.length);
  const left = 8 + getMaxLabelWidth(names.map((label) => ({ label })));
  const items = arrays.map((bars) => bars.map((bar) => bar.text).join(", ")).join("; ");
  const tickInterval = isLabelled ? 1 : barCount > 100 ? 20 : barCount > 30 ? 10 : 5;
  return (
    <SvgFrame
      width={left + barWidth * barCount + 8}
      height={bottom + LINE_HEIGHT + 2}
      altText={t("picture.alt.bars", { items })}
    >
      {marks.map((index) => (
        <rect
          key={index}
          class="marked"
          x={left + index * barWidth}
          y={1}
          width={barWidth}
          height={bottom + LINE_HEIGHT}
        />
      ))}
      {arrays.map((bars, row) => {
        const axisY =
          getRowTop(row) +
          LINE_HEIGHT +
          valueHeight * (1 + Math.min(0, ...bars.map((bar) => bar.height)));
        return (
          <g key={row} transform={`translate(${left} ${axisY})`}>
            <text class="before" x={-4} y={-7}>
              {names[row]}
            </text>
            {bars.map(({ text, label, height }, index) => {
              // A non-zero bar is at least 2 px high, so that it differs from 0 beside a huge
              // value.
              const length = height && Math.max(2, Math.abs(height) * valueHeight);
              return (
                <g key={index} transform={`translate(${(index + 0.5) * barWidth})`}>
                  <title>{text}</title>
                  <rect
                    class={height < 0 ? "bar below" : "bar"}
                    x={-0.4 * barWidth}
                    y={height < 0 ? 0 : -length}
                    width={0.8 * barWidth}
                    height={length}
                    rx={isLabelled ? 2 : 0}
                  />
                  {isLabelled && <text y={height < 0 ? length + 9 : -length - 8}>{label}</text>}
                </g>
              );
            })}
            <line class="axis" x2={barWidth * barCount} />
          </g>
        );
      })}
      {Array.from({ length: Math.floor(barCount / tickInterval) }, (_, index) => (
        <text
          key={index}
          class="faint"
          x={left + ((index + 1) * tickInterval - 0.5) * barWidth}
          y={bottom + 11}
        >
          {(index + 1) * tickInterval + start - 1}
        </text>
      ))}
    </SvgFrame>
  );
}
