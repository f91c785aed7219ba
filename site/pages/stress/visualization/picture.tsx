/** A picture of an input, and a menu of the picture kinds that fit it. */
import "./picture.css";
import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import { localizeText, t } from "../../../platform/i18n";
import { Bars } from "./bars";
import type { CaseDetails, Figure, Geometry, Marks, PictureKind, Pictures } from "./figures";
import { Grid } from "./grid";
import { Graph } from "./network";
import { Points } from "./points";

export type { PictureKind, Pictures };
export type PictureSelection = PictureKind | "none";

const COMPONENT_BY_KIND: { [K in PictureKind]: FunctionComponent<Geometry[K] & Marks> } = {
  bars: Bars,
  grid: Grid,
  points: Points,
  tree: Graph,
  graph: Graph,
};

interface Props {
  pictures: Pictures;
  /** If this is null, or a kind that does not fit the input, `pictures.guess` is drawn. */
  chosen: PictureSelection | null;
  onChoose: (choice: PictureSelection) => void;
}

export function Picture({ pictures: { guess, figures }, chosen, onChoose }: Props) {
  const kinds = Object.keys(figures) as PictureKind[];
  if (!kinds.length) return null;
  const displayedKind = chosen === "none" ? null : chosen && figures[chosen] ? chosen : guess;
  const figure = displayedKind && figures[displayedKind];
  return (
    <div class="picture">
      <div class="picture-menu">
        <label class="row hint">
          {t("picture.menu")}
          <select
            autocomplete="off"
            value={displayedKind ?? "none"}
            onChange={(event) => onChoose(event.currentTarget.value as PictureSelection)}
          >
            {["none", ...kinds].map((kind) => (
              <option key={kind} value={kind}>
                {t(`picture.kind.${kind}`)}
              </option>
            ))}
          </select>
        </label>
        <p class="hint">
          {figure ? getCaption(figure) : chosen !== "none" && t("picture.ambiguous_kind")}
        </p>
      </div>
      {displayedKind && figure && <CaseList<PictureKind> kind={displayedKind} figure={figure} />}
    </div>
  );
}

function getCaption({ caption }: Figure<PictureKind>): string {
  return typeof caption === "string" ? caption : localizeText(caption);
}

function CaseList<K extends PictureKind>({
  kind,
  figure: { cases },
}: {
  kind: K;
  figure: Figure<K>;
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a large figure scrolls, by keyboard too
    <div class="picture-cases" data-testid="figure" data-kind={kind} tabIndex={0}>
      {cases.map((geometry, index) => (
        <Case<K> key={index} kind={kind} geometry={geometry} />
      ))}
    </div>
  );
}

/** The last query is selected at first: after shrinking, it is the one that fails. */
function Case<K extends PictureKind>({
  kind,
  geometry,
}: {
  kind: K;
  geometry: Geometry[K] & CaseDetails;
}) {
  const Drawing: FunctionComponent<Geometry[K] & Marks> = COMPONENT_BY_KIND[kind];
  const { number, title, queries } = geometry;
  const [chosenIndex, setChosenIndex] = useState(Infinity);
  const selectedIndex = Math.min(chosenIndex, queries.length - 1);
  const heading = [number && t("picture.case", { n: number }), title].filter(Boolean).join(": ");
  return (
    <div class="picture-case">
      {heading && <p class="hint">{heading}</p>}
      <Drawing key={kind} {...geometry} marks={queries[selectedIndex]?.marks ?? []} />
      {queries.length > 0 && (
        <p class="picture-queries hint">
          {t("picture.queries")}
          {queries.map(({ text, marks }, index) =>
            marks.length ? (
              <button
                key={index}
                type="button"
                aria-pressed={index === selectedIndex}
                onClick={() => setChosenIndex(index)}
              >
                {text}
              </button>
            ) : (
              <code key={index}>{text}</code>
            ),
          )}
        </p>
      )}
    </div>
  );
}
