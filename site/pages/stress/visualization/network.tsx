import { t } from "../../../platform/i18n";
import type { GraphGeometry, Marks } from "./figures";
import { SvgFrame } from "./svg-frame";

/** Draws a tree or a graph from the layout that Python computed. */
export function Graph({
  size: [width, height],
  radius,
  vertices,
  edges,
  marks,
}: GraphGeometry & Marks) {
  const alternative = t("picture.alt.network", {
    vertices: vertices.map(({ label, value }) => label + (value && ` (${value})`)).join(", "),
    edges: edges.map((edge) => edge.text).join(", ") || t("picture.kind.none"),
  });
  return (
    <SvgFrame width={width} height={height} altText={alternative}>
      {edges.map(({ curve: [start, ...rest] }, index) => (
        <path key={index} class="wire" d={`M${start}C${rest.join(" ")}`} />
      ))}
      {edges.map(
        ({ arrow }, index) =>
          arrow.length > 0 && <polygon key={index} class="arrow" points={arrow.join(" ")} />,
      )}
      {edges.map(
        ({ text, label, labelAt: [x, y] }, index) =>
          label && (
            <text key={index} class="tag weight" x={x} y={y}>
              <title>{text}</title>
              {label}
            </text>
          ),
      )}
      {vertices.map(({ at: [x, y], label, value, valueAt }, index) => (
        <g key={index}>
          <circle class="vertex" cx={x} cy={y} r={radius} />
          {marks.includes(index) && <circle class="marked" cx={x} cy={y} r={radius + 4} />}
          <text x={x} y={y}>
            {label}
          </text>
          {value && (
            <text class="tag value after" x={valueAt[0]} y={valueAt[1]}>
              {value}
            </text>
          )}
        </g>
      ))}
    </SvgFrame>
  );
}
