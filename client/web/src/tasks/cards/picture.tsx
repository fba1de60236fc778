// A row of cards, wrapped to fit. It draws what it is told, and knows no rule.
import { t } from "../../core/i18n";
import { Legend } from "../legend";
import { useRovingFocus } from "../roving";
import "./picture.css";

// Each has a sign as well as a colour.
const allMarks = () => ({
  selected: { sign: "●", words: t("selected"), class: "selected" },
  swapped: { sign: "⇄", words: t("swapped"), class: "swapped" },
  turned: { sign: "✕", words: t("turned"), class: "turned neutral" },
  target: { sign: "★", words: t("the target"), class: "partial" },
  found: { sign: "✓", words: t("the target, found"), class: "good" },
});

export type CardMark = keyof ReturnType<typeof allMarks>;

export interface CardRowProps {
  // The card at each position, or null if it lies face down.
  cards: readonly (number | null)[];
  // By position.
  marks?: Readonly<Record<number, CardMark>>;
  // The positions to point out.
  latest?: readonly number[];
  // Makes each card a button named "Position 3: card 17" or "Position 3: face down".
  onSelect?: (position: number) => void;
  hasLegend?: boolean;
}

const columnsOf = (row: Element) => getComputedStyle(row).gridTemplateColumns.split(" ").length;

export function CardRowPicture({ cards, marks: marked = {}, latest = [], onSelect, hasLegend = true }: CardRowProps) {
  const { onKeyDown, choice } = useRovingFocus(cards.length, columnsOf);
  const marks = allMarks();
  const used = Object.entries(marks).filter(([mark]) => Object.values<string>(marked).includes(mark));
  return (
    <div class="card-row">
      <div class="card-places" role="group" aria-label={t("The row of cards")} onKeyDown={onSelect && onKeyDown}>
        {cards.map((card, position) => {
          const mark = marked[position] && marks[marked[position]];
          const label = card === null ? t("Position {position}: face down", { position }) : t("Position {position}: card {card}", { position, card });
          const classes = ["playing-card", card === null && "face-down", mark?.class, latest.includes(position) && "latest"];
          const shared = {
            class: classes.filter(Boolean).join(" "),
            "aria-label": mark ? `${label}, ${mark.words}` : label,
            children: [card, mark && <span class="card-sign">{mark.sign}</span>],
          };
          return (
            <div key={position}>
              {onSelect ? (
                <button type="button" {...shared} {...choice(position)} onClick={() => onSelect(position)} />
              ) : (
                <div role="img" {...shared} />
              )}
              <small class="block muted" aria-hidden="true">{position}</small>
            </div>
          );
        })}
      </div>
      {hasLegend && (
        <Legend>
          <li>{t("Positions are below the cards.")}</li>
          {used.map(([name, mark]) => (
            <li key={name} class={mark.class}>
              <span class="card-sign">{mark.sign}</span> {mark.words}
            </li>
          ))}
        </Legend>
      )}
    </div>
  );
}
