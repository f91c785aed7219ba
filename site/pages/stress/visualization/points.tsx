import { t } from "../../../platform/i18n";
import type { Geometry } from "./figures";
import { getMaxLabelWidth, SvgFrame } from "./svg-frame";

const PLOT_SIZE = 210;
const PADDING = 22;
const MAX_LABELLED_POINT_COUNT = 20;

export function Points({ points, columns, rows, isStretched }: Geometry["points"]) {
  const left = getMaxLabelWidth(rows) + 8;
  const right = left + 2 * PADDING + PLOT_SIZE * Math.max(...points.map((point) => point.x));
  const bottom = 2 * PADDING + PLOT_SIZE * Math.max(...points.map((point) => point.y));
  const toPixelX = (x: number) => left + PADDING + PLOT_SIZE * x;
  const toPixelY = (y: number) => bottom - PADDING - PLOT_SIZE * y;
  const hasLabels = points.length <= MAX_LABELLED_POINT_COUNT;
  const items = points.map((point) => point.text).join(" ");
  return (
    <>
      <SvgFrame
        width={right + 14}
        height={bottom + 20}
        altText={t("picture.alt.points", { items })}
      >
        {columns.map(({ at, label }) => (
          <g key={at} transform={`translate(${toPixelX(at)})`}>
            <line class="guide" y2={bottom} />
            <text class="faint" y={bottom + 11}>
              {label}
            </text>
          </g>
        ))}
        {rows.map(({ at, label }) => (
          <g key={at} transform={`translate(0 ${toPixelY(at)})`}>
            <line class="guide" x1={left} x2={right} />
            <text class="faint before" x={left - 5}>
              {label}
            </text>
          </g>
        ))}
        <path class="axis" d={`M${left} 0V${bottom}H${right}`} />
        {points.map(({ x, y, text, label }) => (
          <g key={label} transform={`translate(${toPixelX(x)} ${toPixelY(y)})`}>
            <title>{text}</title>
            <circle class="dot" r={hasLabels ? 4.5 : 3} />
            {hasLabels && (
              <text class="tag after" x={5} y={-9}>
                {label}
              </text>
            )}
          </g>
        ))}
      </SvgFrame>
      {isStretched && <p class="hint">{t("picture.stretched")}</p>}
    </>
  );
}
