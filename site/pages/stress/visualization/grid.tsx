import { t } from "../../../platform/i18n";
import type { Geometry, Marks } from "./figures";
import { getMaxLabelWidth, SvgFrame } from "./svg-frame";

const MARGIN = 20;

export function Grid({ rows, marks }: Geometry["grid"] & Marks) {
  const columns = rows[0] ?? [];
  const height = Math.max(rows.length, columns.length) > 12 ? 18 : 28;
  const width = Math.max(height, getMaxLabelWidth(rows.flat()) + 8);
  const left = rows.length > 1 ? MARGIN : 1;
  const items = rows.map((row) => row.map((cell) => cell.text).join(" ")).join("; ");
  return (
    <SvgFrame
      width={left + width * columns.length + 1}
      height={MARGIN + height * rows.length + 1}
      altText={t("picture.alt.grid", { items })}
    >
      {columns.map((_, x) => (
        <text key={x} class="faint" x={left + (x + 0.5) * width} y={MARGIN / 2}>
          {x + 1}
        </text>
      ))}
      {rows.map((row, y) => (
        <g key={y} transform={`translate(${left} ${MARGIN + y * height})`}>
          {rows.length > 1 && (
            <text class="faint" x={-MARGIN / 2} y={height / 2}>
              {y + 1}
            </text>
          )}
          {row.map(({ text, label, tone, shade }, x) => (
            <g key={x} class={`square ${tone}`} style={{ "--shade": shade }}>
              {text !== label && <title>{text}</title>}
              <rect x={x * width} width={width} height={height} />
              <text x={(x + 0.5) * width} y={height / 2}>
                {label}
              </text>
            </g>
          ))}
        </g>
      ))}
      {marks.map((index) => (
        <rect
          key={index}
          class="marked"
          x={left + (index % columns.length) * width}
          y={MARGIN + Math.floor(index / columns.length) * height}
          width={width}
          height={height}
        />
      ))}
    </SvgFrame>
  );
}
