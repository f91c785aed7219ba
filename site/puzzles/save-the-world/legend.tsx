/** The legend of the map's colours and of the direction keys. */
import { type Figure, localize } from "./figure";
import { buildSquarePath } from "./grid";
import "./legend.css";

const KEY_PIXELS = 16;

interface Props {
  keys: Figure["keys"];
  /** The letter of the move that the selected hero has just made. */
  pressedKey?: string;
  /** Hidden keys still occupy their space, so showing them does not shift the map. */
  showsKeys: boolean;
}

export function Legend({ keys, pressedKey, showsKeys }: Props) {
  const keypadSize = 3 * KEY_PIXELS;
  return (
    <ul class="map-legend">
      {["detour", "inbound"].map((heading) => (
        <li key={heading}>
          <svg class={heading} width={12} height={12} viewBox="0 0 12 12" aria-hidden="true">
            <rect width={12} height={12} rx={heading === "inbound" ? 6 : 2} />
          </svg>
          {localize(`legend.${heading}`)}
        </li>
      ))}
      <li class="keypad" style={{ visibility: showsKeys ? "visible" : "hidden" }}>
        <svg
          width={keypadSize}
          height={keypadSize}
          viewBox={`${-keypadSize / 2} ${-keypadSize / 2} ${keypadSize} ${keypadSize}`}
          aria-hidden="true"
        >
          {Object.entries(keys).map(([letter, [dx, dy]]) => (
            <g key={letter} class={letter === pressedKey ? "key pressed" : "key"}>
              <path
                d={buildSquarePath([dx * KEY_PIXELS, -dy * KEY_PIXELS], KEY_PIXELS / 2 - 0.5)}
              />
              <text x={dx * KEY_PIXELS} y={-dy * KEY_PIXELS}>
                {letter}
              </text>
            </g>
          ))}
          <circle r={3} />
        </svg>
        {localize("legend.keys")}
      </li>
    </ul>
  );
}
