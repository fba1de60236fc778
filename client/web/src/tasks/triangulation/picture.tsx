// A polygon with vertex 0 on top and the others clockwise. It draws what it is told, and knows no rule.
import { t } from "../../core/i18n";
import { Legend, LegendEntry } from "../legend";
import { useRovingFocus } from "../roving";
import "./picture.css";

export type Chord = readonly [number, number];

export interface PolygonProps {
  n: number;
  // Queries that answered 1, and those that answered 0.
  hits?: readonly Chord[];
  misses?: readonly Chord[];
  secret?: readonly Chord[];
  closest?: readonly Chord[];
  answer?: Chord;
  // The query to point out.
  latest?: Chord;
  selected?: readonly number[];
  // Makes each vertex a button named "Vertex 3".
  onSelect?: (vertex: number) => void;
  hasLegend?: boolean;
}

const radius = 168;

// From the bottom of the drawing to its top.
const layers = () =>
  [
    ["closest", t("closest")],
    ["secret", t("secret diagonal")],
    ["miss", t("asked: not drawn")],
    ["hit", t("asked: drawn")],
    ["answer", t("answer")],
  ] as const;

function place(n: number, vertex: number, distance = radius): [number, number] {
  const angle = (2 * Math.PI * vertex) / n;
  return [Math.round(10 * distance * Math.sin(angle)) / 10, Math.round(-10 * distance * Math.cos(angle)) / 10];
}

// The slice of the rim that belongs to a vertex, so that a click near it is enough.
function rimOf(n: number, vertex: number): string {
  const half = Math.min(0.5, n / 30);
  const arc = (distance: number) => [-half, 0, half].map((offset) => place(n, vertex + offset, distance));
  return [...arc(radius - 26), ...arc(radius + 38).reverse()].join(" ");
}

export function PolygonPicture(props: PolygonProps) {
  const { n, hits = [], misses = [], secret = [], closest = [], answer, latest, selected = [], onSelect } = props;
  const { onKeyDown, choice } = useRovingFocus(n);
  const vertices = Array.from({ length: n }, (_, vertex) => vertex);
  const fits = (chord: Chord) => chord.every((vertex) => vertices[vertex] !== undefined);
  const pathOf = (chords: readonly Chord[]) =>
    chords
      .filter(fits)
      .map(([a, b]) => `M${place(n, a)}L${place(n, b)}`)
      .join("");
  const chords = { closest, secret, miss: misses, hit: hits, answer: answer ? [answer] : [] };
  const pointedOut = new Set([...selected, ...(latest ?? []), ...(answer ?? [])]);
  const labelEvery = n <= 36 ? 1 : 5;
  const isCrowdedOut = (vertex: number) =>
    labelEvery > 1 && [n - 1, 1].some((step) => pointedOut.has((vertex + step) % n));
  const hasLabel = (vertex: number) =>
    pointedOut.has(vertex) || (vertex % labelEvery === 0 && vertex <= n - labelEvery / 2 && !isCrowdedOut(vertex));
  const dotRadius = Math.min(7, 280 / n);

  const asButton = (vertex: number) =>
    onSelect && {
      ...choice(vertex),
      role: "button" as const,
      "aria-label": t("Vertex {vertex}", { vertex }),
      "aria-pressed": selected.includes(vertex),
      onClick: () => onSelect(vertex),
      onKeyDown: (event: KeyboardEvent) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onSelect(vertex);
      },
    };

  return (
    <div class={`polygon ${n > 20 ? "dense" : ""} ${misses.length > 300 ? "many-misses" : ""}`}>
      <svg
        viewBox="-208 -208 416 416"
        role={onSelect ? "group" : "img"}
        aria-label={t("A polygon with {n, plural, one {# vertex} other {# vertices}}", { n })}
        onKeyDown={onSelect && onKeyDown}
      >
        <polygon class="polygon-sides" points={vertices.map((vertex) => place(n, vertex)).join(" ")} />
        {latest && <path class="chord-latest" d={pathOf([latest])} />}
        {layers().map(([kind]) => (
          <path key={kind} class={`chord-${kind}`} d={pathOf(chords[kind])} />
        ))}
        {vertices.map((vertex) => {
          const [x, y] = place(n, vertex);
          const [labelX, labelY] = place(n, vertex, radius + 22);
          const classes = ["vertex", vertex === 0 && "origin", pointedOut.has(vertex) && "pointed-out"];
          return (
            <g key={vertex} class={classes.filter(Boolean).join(" ")} {...asButton(vertex)}>
              {onSelect && <polygon class="vertex-rim" points={rimOf(n, vertex)} />}
              <circle class="vertex-ring" cx={x} cy={y} r={dotRadius + 5} />
              <circle class="vertex-dot" cx={x} cy={y} r={dotRadius} />
              <text class={hasLabel(vertex) ? "" : "on-demand"} x={labelX} y={labelY}>
                {vertex}
              </text>
            </g>
          );
        })}
      </svg>
      {props.hasLegend !== false && (
        <Legend>
          {layers().map(
            ([kind, label]) => chords[kind].length > 0 && <LegendEntry label={label} sample={<path class={`chord-${kind}`} d="M3 8H21" />} />,
          )}
        </Legend>
      )}
    </div>
  );
}
