// A replay of cards: the row as the swaps and guesses go, and its cycles before and after the swaps.
import { t } from "../../core/i18n";
import type { ViewerProps } from "../../replay/types";
import { type CardMark, CardRowPicture } from "./picture";
import "./viewer.css";

type Props = ViewerProps<
  { S: number; T: number; deck: number[]; target: number },
  { row: number[]; cycles_before: number[][]; cycles_after: number[][] }
>;

// Only the last move can have been refused, and the scene has the row after that.
function rowAt({ replay, step }: Props): number[] {
  if (step === replay.transcript.length - 1) return replay.scene.row;
  const row = [...replay.case.deck];
  for (const move of replay.transcript.slice(0, step + 1)) {
    if (move.type !== "call" || move.function !== "doSwap") continue;
    const [i, j] = move.args as [number, number];
    [row[i], row[j]] = [row[j] as number, row[i] as number];
  }
  return row;
}

// A guess that was refused has no value, and nor has the one that won.
function positionsTurned({ replay, step }: Props): number[] {
  return replay.transcript.slice(0, step + 1).flatMap((move) => {
    if (move.type !== "call" || move.function !== "guess") return [];
    return move.value !== undefined || replay.verdict === "accepted" ? [Number(move.args[0])] : [];
  });
}

function Cycles({ title, cycles, target }: { title: string; cycles: number[][]; target: number }) {
  const longestFirst = [...cycles].sort((one, other) => other.length - one.length);
  return (
    <section class="cycles" aria-label={title}>
      <h3>{title}</h3>
      <p class="muted">
        {t("{count, plural, one {# cycle} other {# cycles}}; the longest has {longest, plural, one {# card} other {# cards}}", {
          count: cycles.length,
          longest: longestFirst[0]?.length ?? 0,
        })}
      </p>
      <ul class="plain-list row">
        {longestFirst.map((cycle) => (
          <li key={cycle[0]} class={cycle.includes(target) ? "partial" : ""}>
            <b title={t("Length")}>{cycle.length}</b>
            <span>{cycle.map((position) => (position === target ? `★${position}` : position)).join(" → ")}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function CardsViewer(props: Props) {
  const { replay, step } = props;
  const { S, T, deck, target } = replay.case;
  const row = rowAt(props);
  const turned = positionsTurned(props);
  const before = { replay, step: step - 1 };
  const changedFrom = (other: number[]) => row.flatMap((card, position) => (card === other[position] ? [] : [position]));
  const isGuessing = replay.transcript.slice(1, step + 1).some((move) => move.type === "invoke");
  const targetPosition = row.indexOf(target);

  const marks: Record<number, CardMark> = {};
  for (const position of changedFrom(deck)) marks[position] = "swapped";
  for (const position of turned) marks[position] = "turned";
  if (isGuessing) marks[targetPosition] = turned.includes(targetPosition) ? "found" : "target";
  const isFaceUp = (position: number) => !isGuessing || position === targetPosition || turned.includes(position);

  return (
    <>
      <p class="viewer-note">
        {isGuessing
          ? t("The second player looks for card {target}, and has turned {turned} of at most {most}.", { target, turned: turned.length, most: T })
          : t("The first player sees the row, and may make {swaps, plural, one {# swap} other {# swaps}}.", { swaps: S })}
      </p>
      <CardRowPicture
        cards={row.map((card, position) => (isFaceUp(position) ? card : null))}
        marks={marks}
        latest={[...changedFrom(rowAt(before)), ...turned.slice(positionsTurned(before).length)]}
      />
      <div class="cycle-pair">
        <Cycles title={t("Cycles before the swaps")} cycles={replay.scene.cycles_before} target={target} />
        <Cycles title={t("Cycles after the swaps")} cycles={replay.scene.cycles_after} target={target} />
      </div>
      <small class="muted">
        {t("Each arrow leads from a position to the one that its card names. ★ is the target's number.")}
      </small>
    </>
  );
}
