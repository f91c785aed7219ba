/** The SVG element that each kind of picture is drawn on. */
import type { ComponentChildren } from "preact";

const CHAR_WIDTH = 7.5;

interface Props {
  width: number;
  height: number;
  /** The text alternative, for screen readers. */
  altText: string;
  children: ComponentChildren;
}

export function SvgFrame({ width, height, altText, children }: Props) {
  return (
    <svg
      role="img"
      aria-label={altText}
      viewBox={`0 0 ${width} ${height}`}
      class={width <= 400 && height <= 260 ? "small" : undefined}
      style={{ "--width": `${width}px` }}
    >
      {children}
    </svg>
  );
}

export function getMaxLabelWidth(items: { label: string }[]): number {
  return CHAR_WIDTH * Math.max(...items.map(({ label }) => label.length));
}
