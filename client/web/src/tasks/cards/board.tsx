// The first player swaps cards that lie face up, and the second turns cards that lie face down.
import { useState } from "preact/hooks";

import { t } from "../../core/i18n";
import { calleeOf, type BoardProps } from "../../play/board";
import { CardRowPicture, type CardMark } from "./picture";

type Props = BoardProps<{ target: number }, { row: number[] }>;

function marked(positions: number[], mark: CardMark): Record<number, CardMark> {
  return Object.fromEntries(positions.map((position) => [position, mark]));
}

function Swapping({ game, role, turn, isActive }: Props) {
  const [deck, swaps, guesses] = turn.args as [number[], number, number];
  const [selected, setSelected] = useState<number>();
  const row = [...deck];
  for (const { args: [i = 0, j = 0] } of turn.calls) [row[i], row[j]] = [row[j] ?? 0, row[i] ?? 0];
  const left = swaps - turn.calls.length;
  const select = (position: number) => {
    if (left === 0) return;
    if (selected !== undefined && selected !== position) game.call(calleeOf(role, "doSwap"), [selected, position]);
    setSelected(selected === undefined ? position : undefined);
  };
  const marks = {
    ...marked(turn.calls.flatMap((call) => call.args), "swapped"),
    ...marked(selected === undefined ? [] : [selected], "selected"),
  };
  return (
    <>
      <h2>{t("First player: swap cards")}</h2>
      {isActive ? (
        <>
          <p role="status">
            {left > 0 && t("Pick two cards to swap them.")}{" "}
            <strong>{t("{left, plural, one {# swap} other {# swaps}} left.", { left })}</strong>{" "}
            {t("The second player may then turn {guesses, plural, one {# card} other {# cards}}.", { guesses })}
          </p>
          <CardRowPicture cards={row} marks={marks} onSelect={select} />
          <button class="primary" onClick={() => game.finishTurn()}>
            {t("Done swapping")}
          </button>
        </>
      ) : (
        // The second player may be looking on.
        <CardRowPicture cards={row.map(() => null)} />
      )}
    </>
  );
}

function Turning({ game, role, turn, progress, isActive }: Props) {
  const [, guesses, target] = turn.args as [number, number, number];
  const guess = calleeOf(role, "guess");
  const seen = new Map(turn.calls.map(({ args: [position = 0], value }) => [position, value]));
  const row = Array.from({ length: (guess.parameters[0]?.max ?? 0) + 1 }, (_, position) => seen.get(position) ?? null);
  const left = guesses - turn.calls.length;
  const latest = turn.calls.at(-1);
  const select = (position: number) => {
    if (left > 0 && !seen.has(position)) game.call(guess, [position]);
  };
  return (
    <>
      <h2>{t("Second player: find card {target}", { target })}</h2>
      {isActive && (
        <div class="row" role="status">
          <p class="play-prompt">
            {latest?.value === undefined ? t("Pick a card to turn it.") : t("Position {position} has card {card}.", { position: String(latest.args[0]), card: latest.value })}
          </p>
          <strong>{t("{left, plural, one {# turn} other {# turns}} left", { left })}</strong>
        </div>
      )}
      {isActive && progress.at(-1)?.score === 0 && (
        <div class="notice bad spread">
          <strong role="alert">{t("No turn is left, so this game is lost.")}</strong>
          <button class="primary" onClick={() => game.finishTurn()}>
            {t("See where it was")}
          </button>
        </div>
      )}
      <CardRowPicture cards={row} latest={latest?.args} onSelect={isActive ? select : undefined} />
    </>
  );
}

export function CardsBoard(props: Props) {
  const { secret, turn } = props;
  const isFirst = turn.role === "first";
  if (!secret) return isFirst ? <Swapping {...props} /> : <Turning {...props} />;
  const { target } = secret.case;
  const position = secret.scene.row.indexOf(target);
  const touched = turn.calls.flatMap((call) => call.args);
  const marks = {
    ...marked(touched, isFirst ? "swapped" : "turned"),
    ...marked([position], !isFirst && touched.includes(position) ? "found" : "target"),
  };
  return (
    <>
      <h2>{t("Card {target} was at position {position}", { target, position })}</h2>
      <CardRowPicture cards={secret.scene.row} marks={marks} />
    </>
  );
}
