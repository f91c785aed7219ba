/** The log beside the board, with its filters. */
import { useMemo } from "preact/hooks";
import { t } from "../../platform/i18n";
import { ActionEntry, ActionList } from "./action-list";
import {
  type Figure,
  getActionCards,
  getSuit,
  listProofs,
  type SerializedAction,
  SUITS,
} from "./figure";

interface Props {
  figure: Figure;
  step: number;
  setStep(step: number): void;
  /** "all", "telling" (actions that reduce the deal count), "proof", "card" or a set number. */
  filter: string;
  setFilter(filter: string): void;
  selectedCard: number | undefined;
  isHighlighted(action: number): boolean;
  /** An action to scroll into view without selecting it. */
  scrollTarget: number | undefined;
  onHover(action: number | undefined): void;
}

export function Log(props: Props) {
  const { figure, step, setStep, selectedCard, isHighlighted, scrollTarget, onHover } = props;
  const filters = useMemo(() => createFilters(figure, selectedCard), [figure, selectedCard]);
  const filter = filters.find(({ id }) => id === props.filter) ?? (filters[0] as Filter);
  const actions = useMemo(
    () =>
      figure.log.flatMap((row, index) => (filter.matchesAction(row, index + 1) ? [index + 1] : [])),
    [filter],
  );

  function renderEntry(action: number) {
    const isProofVisible = step >= figure.steps.length;
    const claims =
      figure.report?.claims.filter((claim) => isProofVisible && claim.action === action) ?? [];
    const isMarked = (isDenial: boolean) => claims.some((claim) => claim.isDenial === isDenial);
    const note = getNoteKey(figure, action) ?? (claims.length ? "claim" : undefined);
    const row = figure.log[action - 1] as SerializedAction;
    return <ActionEntry {...{ action, row, isMarked, note }} cards={figure.cards} />;
  }

  return (
    <div class="q-log">
      <select
        aria-label={t("quartets.view.filter")}
        value={filter.id}
        onChange={(event) => props.setFilter(event.currentTarget.value)}
      >
        {filters.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      {!actions.length && <p class="hint">{t("quartets.view.no_actions")}</p>}
      <ActionList
        {...{ actions, step, setStep, isHighlighted, scrollTarget, onHover, renderEntry }}
        isFutureDimmed
      />
    </div>
  );
}

function getNoteKey(figure: Figure, action: number): string | undefined {
  if (action === figure.contradictionNumber) return "contradiction";
  if (action === figure.earlyNumber) return "output";
  return figure.report?.laterProofs.some((laterProof) => laterProof.action === action)
    ? "exposes"
    : undefined;
}

interface Filter {
  id: string;
  name: string;
  matchesAction(row: SerializedAction, action: number): boolean;
}

function createFilters(figure: Figure, card: number | undefined): Filter[] {
  const { steps, contradictionNumber } = figure;
  const citedActions = new Set(
    listProofs(figure)
      .flat()
      .flatMap((proofStep) => proofStep.actions),
  );
  const createFilter = (
    id: string,
    matchesAction: Filter["matchesAction"],
    key = id,
    args = {},
  ) => ({
    id,
    matchesAction,
    name: t(`quartets.view.filter.${key}`, args),
  });
  const changesDealCount = (action: number) => steps[action]?.[0] !== steps[action - 1]?.[0];
  const involvesCard = (row: SerializedAction) => getActionCards(row).includes(card as number);
  return [
    createFilter("all", () => true, "all", { n: figure.log.length }),
    createFilter("telling", (_, action) => changesDealCount(action), "narrowing"),
    ...(contradictionNumber
      ? [
          createFilter(
            "proof",
            (_, action) => citedActions.has(action) || action === contradictionNumber,
          ),
        ]
      : []),
    ...(card === undefined
      ? []
      : [createFilter("card", involvesCard, "card", { card: figure.cards[card] })]),
    ...SUITS.map((suit) =>
      createFilter(`${suit + 1}`, (row) => getSuit(row[3]) === suit, "set", { suit: suit + 1 }),
    ),
  ];
}
