/**
 * Exports a figure as an SVG file that does not depend on the page's style sheets.
 *
 * Most viewers other than browsers support only SVG 1.1 and ignore the rest, so computed styles
 * become attributes and newer CSS features become SVG 1.1 equivalents.
 */

const INHERITED_PROPERTIES = [
  "color",
  "fill",
  "fill-opacity",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "paint-order",
  "stroke",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-opacity",
  "stroke-width",
  "text-anchor",
  "visibility",
];
const NON_INHERITED_DEFAULTS = {
  display: "inline",
  opacity: "1",
  "text-decoration-line": "none",
  transform: "none",
};
/** The distance from a text line's vertical centre to its baseline. */
const BASELINE_OFFSET_EM = 0.35;
const LEGEND_SPACING = { margin: 10, gap: 5 };
/** Allows for a viewer whose font is wider than the page's. */
const FONT_WIDTH_FACTOR = 1.25;

/** Serializes `svg` with `legend` below it. Each legend item is a small SVG followed by a label. */
export function exportSvg(svg: SVGSVGElement, title: string, legend: Element[]): string {
  const { width, height } = svg.viewBox.baseVal;
  const [entries, bottom] = layOutLegend(legend, width, height);
  const file = createSvgElement("svg", {
    width,
    height: bottom,
    viewBox: `0 0 ${width} ${bottom}`,
  });
  const surface = getComputedStyle(svg).getPropertyValue("--surface");
  file.append(
    createSvgElement("title", {}, title),
    createSvgElement("rect", { width, height: bottom, fill: surface }),
    cloneWithInlineStyles(svg, { width, height }),
    ...entries,
  );
  return new XMLSerializer().serializeToString(file);
}

/**
 * Wraps `items` into rows of `width` starting at y = `top`. Returns the elements and their bottom
 * y.
 */
function layOutLegend(items: Element[], width: number, top: number): [SVGElement[], number] {
  const { margin, gap } = LEGEND_SPACING;
  const entries = items.map(measureLegendItem);
  const rowHeight = Math.max(0, ...entries.map(({ size }) => size.height)) + margin;
  let [x, middle] = [margin, top + rowHeight / 2 + gap];
  const elements = entries.flatMap(({ item, icon, size, length }) => {
    if (x > margin && x + length > width) [x, middle] = [margin, middle + rowHeight];
    const { color, fontFamily, fontSize } = getComputedStyle(item);
    const position = {
      x: x + size.width + gap,
      y: middle + BASELINE_OFFSET_EM * Number.parseFloat(fontSize),
    };
    const textStyle = {
      fill: toLegacyColour(color),
      "font-family": normalizeFontFamilies(fontFamily),
      "font-size": fontSize,
    };
    const parts = [
      cloneWithInlineStyles(icon, { x, y: middle - size.height / 2, ...size }),
      createSvgElement("text", { ...position, ...textStyle }, getLabelRange(item).toString()),
    ];
    x += length + margin;
    return parts;
  });
  return [elements, items.length ? Math.ceil(middle + rowHeight / 2 + gap) : top];
}

function measureLegendItem(item: Element) {
  const icon = item.querySelector("svg") as SVGSVGElement;
  const { width, height } = icon.getBoundingClientRect();
  const lines = [...getLabelRange(item).getClientRects()];
  const textWidth = lines.reduce((sum, line) => sum + line.width, 0);
  return {
    item,
    icon,
    size: { width, height },
    length: width + LEGEND_SPACING.gap + textWidth * FONT_WIDTH_FACTOR,
  };
}

function getLabelRange(item: Element): Range {
  const range = new Range();
  range.selectNodeContents(item);
  range.setStartAfter(item.querySelector("svg") as SVGSVGElement);
  return range;
}

function cloneWithInlineStyles(svg: SVGSVGElement, position: Attributes): SVGElement {
  const root = svg.cloneNode(true) as SVGSVGElement;
  const copies = [root, ...root.querySelectorAll("*")];
  [svg, ...svg.querySelectorAll("*")].forEach((original, index) => {
    inlineStyle(original as SVGGraphicsElement, copies[index] as SVGElement, index === 0);
  });
  return setAttributes(root, position);
}

function inlineStyle(original: SVGGraphicsElement, copy: SVGElement, isRoot: boolean): void {
  const style = getComputedStyle(original);
  const parent = getComputedStyle(original.parentElement as Element);
  copy.removeAttribute("style");
  copy.removeAttribute("class");
  for (const name of INHERITED_PROPERTIES) {
    const value = style.getPropertyValue(name);
    if (isRoot || value !== parent.getPropertyValue(name)) {
      copy.setAttribute(
        name,
        name === "font-family" ? normalizeFontFamilies(value) : toLegacyColour(value),
      );
    } else copy.removeAttribute(name);
  }
  for (const [name, defaultValue] of Object.entries(NON_INHERITED_DEFAULTS)) {
    const value = style.getPropertyValue(name);
    if (value !== defaultValue && !isRoot) copy.setAttribute(name.replace("-line", ""), value);
  }
  if (style.vectorEffect === "non-scaling-stroke") {
    // Convert the stroke's width and dashes from pixels to drawing units.
    const { a, b } = original.getScreenCTM() as DOMMatrix;
    const toDrawingUnits = (pixels: string) => `${Number.parseFloat(pixels) / Math.hypot(a, b)}`;
    for (const name of ["stroke-width", "stroke-dasharray"]) {
      copy.setAttribute(name, style.getPropertyValue(name).replace(/[\d.]+(px)?/g, toDrawingUnits));
    }
  }
  if (original instanceof SVGTextElement && style.dominantBaseline === "central") {
    const y = Number(original.getAttribute("y"));
    copy.setAttribute("y", `${y + BASELINE_OFFSET_EM * Number.parseFloat(style.fontSize)}`);
  }
}

/**
 * Converts `color(srgb 1 0.5 0)`, the computed form of `color-mix`, to `rgb()`. Other values are
 * returned unchanged.
 */
function toLegacyColour(value: string): string {
  const [, channels, alpha] = value.match(/^color\(srgb ([^/]+?)(?: \/ (.+))?\)$/) ?? [];
  if (!channels) return value;
  const rgb = channels.split(" ").map((channel) => Math.round(255 * Number(channel)));
  return alpha ? `rgba(${rgb}, ${alpha})` : `rgb(${rgb})`;
}

/**
 * Unquotes `families` and adds fallbacks. resvg matches only unquoted names, and defaults to a
 * serif font with no bold.
 */
function normalizeFontFamilies(families: string): string {
  return families.replaceAll('"', "").replace(/sans-serif$/, "Arial, DejaVu Sans, sans-serif");
}

type Attributes = Record<string, string | number>;

function createSvgElement(name: string, attributes: Attributes, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  element.textContent = text;
  return setAttributes(element, attributes);
}

function setAttributes(element: SVGElement, attributes: Attributes): SVGElement {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}
