/** A view's main SVG. It fits `bounds` into the viewport until the user pans or zooms. */
import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { config } from "../../platform/config";
import { downloadFile } from "../../platform/dom";
import { t } from "../../platform/i18n";
import { exportSvg } from "./svg-export";
import { useTestId } from "./test-ids";

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Camera {
  /** Pixels per unit of the drawing. */
  scale: number;
  /** The viewport, in drawing coordinates. */
  visible: Rectangle;
  /** The canvas's size in pixels. */
  width: number;
  height: number;
}

interface Insets {
  top: number;
  left: number;
  bottom: number;
}

interface Props {
  /** The figure's text alternative, for screen readers. */
  label: string;
  bounds: Rectangle;
  /** Pixels that fitting leaves free along the edges, for overlays. */
  insets?: Insets;
  /**
   * The maximum scale that fitting may choose, so that a small drawing is not magnified too much.
   */
  maxScale?: number;
  /** The duration of the camera's transition when `bounds` changes. */
  motionMs?: number;
  /** Identifies the drawing. A change resets the user's pan and zoom. */
  resetKey?: unknown;
  /** The content, in drawing coordinates. */
  children: ComponentChildren | ((camera: Camera) => ComponentChildren);
  /** Content in pixel coordinates that is drawn over `children`, such as a ruler. */
  overlay?: (camera: Camera) => ComponentChildren;
  /**
   * A list whose items are each a small SVG followed by a label. It is rendered after the canvas,
   * so that it covers nothing, and is included in the downloaded file.
   */
  legend?: ComponentChildren;
  /** Called with the drawing coordinates of a click or tap that was not a drag. */
  onPoint?: (x: number, y: number) => void;
  /** While this box is inside the viewport, the camera ignores changes of `bounds`. */
  pinnedBounds?: Rectangle | undefined;
  /**
   * Called with the drawing coordinates of a pointer press. If it returns a `Stroke`, that receives
   * the drag, and the canvas does not pan.
   */
  onPress?: (x: number, y: number) => Stroke | undefined;
}

/**
 * Handlers for a drawing gesture. They receive only points inside the viewport, in drawing
 * coordinates.
 */
export interface Stroke {
  move(x: number, y: number): void;
  release(x: number, y: number): void;
}

const MARGIN = 12;
const PAN_KEYS: Record<string, [number, number]> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

export function Canvas(props: Props) {
  const { label, bounds, maxScale = Infinity, motionMs = 0, children, overlay, onPoint } = props;
  const testId = useTestId("figure");
  const surfaceRef = useRef<HTMLDivElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  const [userTransform, setUserTransform] = useState<ZoomTransform>();
  const [fitCount, setFitCount] = useState(0);
  const fitArea = getFitArea(width, height, props.insets);
  const retained = useMemo(() => ({ bounds }), [props.resetKey, fitCount]);
  const retainedViewport = getViewport(
    computeFitTransform(retained.bounds, fitArea, maxScale),
    width,
    height,
  );
  if (!props.pinnedBounds || !containsBox(retainedViewport, props.pinnedBounds))
    retained.bounds = bounds;
  const fittedTransform = computeFitTransform(retained.bounds, fitArea, maxScale);
  const activeStroke = useRef<{ stroke: Stroke; pointerId: number } | undefined>(undefined);
  const { k, x, y } = userTransform ?? fittedTransform;
  const zoomBehaviour = useMemo(() => zoom<HTMLDivElement, unknown>().clickDistance(4), []);
  const selectSurface = () => select(surfaceRef.current as HTMLDivElement);

  zoomBehaviour.scaleExtent([
    Math.min(k, fittedTransform.k / 8),
    Math.max(k, fittedTransform.k * 8, 60),
  ]);
  // The wheel scrolls the page until the user has focused, panned or zoomed the figure.
  zoomBehaviour.filter((event) => {
    if (activeStroke.current) return false;
    const isEngaged = userTransform || surfaceRef.current?.contains(document.activeElement);
    if (event.type === "wheel") return event.ctrlKey || event.metaKey || isEngaged;
    return event.type === "touchstart"
      ? event.touches.length > 1 || !!userTransform
      : !event.button;
  });

  useLayoutEffect(() => {
    const element = surfaceRef.current as HTMLDivElement;
    const measureSize = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measureSize);
    observer.observe(element);
    measureSize();
    // A touch scrolls the page unless it starts a stroke.
    const preventTouchScroll = (event: TouchEvent) =>
      activeStroke.current && event.preventDefault();
    element.addEventListener("touchstart", preventTouchScroll, { passive: false });
    selectSurface().call(zoomBehaviour).on("dblclick.zoom", null);
    zoomBehaviour.on("zoom", (event: D3ZoomEvent<HTMLDivElement, unknown>) => {
      if (event.sourceEvent) setUserTransform(event.transform);
    });
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => setUserTransform(undefined), [props.resetKey]);
  // d3 starts the next gesture from the `__zoom` property. `zoom.transform` would force a layout.
  useLayoutEffect(() => void selectSurface().property("__zoom", userTransform ?? fittedTransform));

  function zoomAndPan(factor: number, [dx, dy] = [0, 0]): void {
    const [minZoom, maxZoom] = zoomBehaviour.scaleExtent();
    const scale = Math.max(minZoom, Math.min(maxZoom, k * factor));
    const scaleOffset = (middle: number, offset: number) =>
      middle - ((middle - offset) * scale) / k;
    setUserTransform(
      zoomIdentity
        .translate(scaleOffset(width / 2, x) + dx, scaleOffset(height / 2, y) + dy)
        .scale(scale),
    );
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "+" || event.key === "=") zoomAndPan(1.5);
    else if (event.key === "-") zoomAndPan(1 / 1.5);
    else if (event.key === "0") resetView();
    else if (event.shiftKey && PAN_KEYS[event.key]) zoomAndPan(1, PAN_KEYS[event.key]);
    else return;
    event.preventDefault();
  }

  function resetView(): void {
    setUserTransform(undefined);
    setFitCount(fitCount + 1);
  }

  function toDrawingCoordinates(event: MouseEvent): [number, number] {
    const surfaceRect = (surfaceRef.current as HTMLDivElement).getBoundingClientRect();
    return [(event.clientX - surfaceRect.left - x) / k, (event.clientY - surfaceRect.top - y) / k];
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button || !event.isPrimary) return;
    const stroke = props.onPress?.(...toDrawingCoordinates(event));
    activeStroke.current = stroke && { stroke, pointerId: event.pointerId };
    if (stroke) surfaceRef.current?.setPointerCapture(event.pointerId);
  }

  function continueStroke(event: PointerEvent): void {
    if (activeStroke.current?.pointerId !== event.pointerId) return;
    const { stroke } = activeStroke.current;
    if (event.type !== "pointermove") activeStroke.current = undefined;
    const [pointX, pointY] = toDrawingCoordinates(event);
    if (!containsBox(visible, { x: pointX, y: pointY, width: 0, height: 0 })) return;
    if (event.type === "pointermove" && event.buttons) stroke.move(pointX, pointY);
    if (event.type === "pointerup") stroke.release(pointX, pointY);
  }

  function downloadSvg(): void {
    const svg = surfaceRef.current?.querySelector("svg") as SVGSVGElement;
    const legendElement = props.legend
      ? surfaceRef.current?.parentElement?.nextElementSibling
      : null;
    const isVisible = (item: Element) => getComputedStyle(item).visibility !== "hidden";
    const file = exportSvg(svg, label, [...(legendElement?.children ?? [])].filter(isVisible));
    downloadFile(`${config.puzzle}.svg`, file, "image/svg+xml");
  }

  const visible = getViewport(userTransform ?? fittedTransform, width, height);
  const camera = { scale: k, visible, width, height };
  const cameraStyle = {
    transform: `translate(${x}px, ${y}px) scale(${k})`,
    transition: userTransform || !motionMs ? "none" : `transform ${motionMs}ms linear`,
  };
  const renderToolButton = (name: string, text: string, onClick: () => void) => (
    <button
      type="button"
      aria-label={t(`page.figure.${name}`)}
      title={t(`page.figure.${name}`)}
      onClick={onClick}
    >
      {text}
    </button>
  );
  const canvas = (
    <div class="canvas">
      {/* biome-ignore lint/a11y/useSemanticElements: no element means a surface that pans and zooms */}
      <div
        ref={surfaceRef}
        data-testid={testId}
        class={userTransform ? "surface moved" : "surface"}
        role="group"
        aria-label={t("page.figure.keys")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the pan and zoom keys
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={(event) => onPoint?.(...toDrawingCoordinates(event))}
        onPointerDown={onPointerDown}
        onPointerMove={continueStroke}
        onPointerUp={continueStroke}
        onPointerCancel={continueStroke}
      >
        <svg role="img" aria-label={label} viewBox={`0 0 ${width} ${height}`}>
          {width > 0 && (
            <g style={cameraStyle}>
              {typeof children === "function" ? children(camera) : children}
            </g>
          )}
          {width > 0 && overlay?.(camera)}
        </svg>
      </div>
      <div class="canvas-tools">
        {renderToolButton("zoom_out", "−", () => zoomAndPan(1 / 1.5))}
        {renderToolButton("zoom_in", "+", () => zoomAndPan(1.5))}
        {renderToolButton("fit", t("page.figure.fit"), resetView)}
        {renderToolButton("download", "SVG", downloadSvg)}
      </div>
    </div>
  );
  return (
    <>
      {canvas}
      {props.legend}
    </>
  );
}

function getViewport({ k, x, y }: ZoomTransform, width: number, height: number): Rectangle {
  return { x: -x / k, y: -y / k, width: width / k, height: height / k };
}

export function containsBox(outer: Rectangle, inner: Rectangle): boolean {
  return (
    outer.x <= inner.x &&
    outer.y <= inner.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

function getFitArea(
  width: number,
  height: number,
  insets: Insets = { top: 0, left: 0, bottom: 0 },
): Rectangle {
  const [x, y] = [MARGIN + insets.left, MARGIN + insets.top];
  return {
    x,
    y,
    width: Math.max(1, width - x - MARGIN),
    height: Math.max(1, height - y - MARGIN - insets.bottom),
  };
}

function computeFitTransform(
  bounds: Rectangle,
  fitArea: Rectangle,
  maxScale: number,
): ZoomTransform {
  const k = Math.min(maxScale, fitArea.width / bounds.width, fitArea.height / bounds.height);
  const x = fitArea.x + fitArea.width / 2 - k * (bounds.x + bounds.width / 2);
  const y = fitArea.y + fitArea.height / 2 - k * (bounds.y + bounds.height / 2);
  return zoomIdentity.translate(x, y).scale(k);
}
