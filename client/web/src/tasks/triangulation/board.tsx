// Two vertices, clicked or typed, make a query or the answer.
import { useState } from "preact/hooks";

import { t } from "../../core/i18n";
import { calleeOf, type BoardProps } from "../../play/board";
import type { Call } from "../../play/game";
import { Input, withFields } from "../../ui/form";
import { PolygonPicture, type Chord } from "./picture";

type Props = BoardProps<{ diagonals: Chord[] }, { closest: Chord[] }>;
type Ends = readonly [string, string];

const noEnds: Ends = ["", ""];
const chordOf = ({ args: [a = 0, b = 0] }: Call): Chord => [a, b];

function replyTo(call?: Call): string {
  if (!call) return t("Pick two vertices to ask.");
  const chord = `(${call.args.join(", ")})`;
  if (call.isAwaited) return `${chord} …`;
  return call.value ? t("{chord} is drawn.", { chord }) : t("{chord} is not drawn.", { chord });
}

// Those that are still on their way to the judge count too.
function queriesLeft({ turn, progress }: Props): number | undefined {
  const latest = progress.at(-1);
  return latest && (latest.drawing as { queries_left: number }).queries_left - (turn.calls.length - latest.queries);
}

export function TriangulationBoard(props: Props) {
  const { game, role, turn, isActive, secret } = props;
  const n = Number(turn.args[0]);
  const left = queriesLeft(props);
  const [wantsToAnswer, setWantsToAnswer] = useState(false);
  const isAnswering = wantsToAnswer || left === 0;
  const [ends, setEnds] = useState(noEnds);
  const selected = isActive ? ends.filter((end) => end !== "").map(Number) : [];
  const [a = 0, b = 0] = turn.value === undefined ? selected : [Math.floor(turn.value / n), turn.value % n];
  const hasAnswer = turn.value !== undefined || (isAnswering && selected.length === 2);
  const latest = turn.calls.at(-1);

  const ask = (args: number[]) => {
    game.call(calleeOf(role, "query"), args);
    setEnds(noEnds);
  };
  const select = (vertex: number) => {
    const [first = vertex] = selected;
    if (selected.length !== 1 || first < 0 || first >= n) setEnds([String(vertex), ""]);
    else if (first === vertex) setEnds(noEnds);
    else if (isAnswering) setEnds([String(first), String(vertex)]);
    else ask([first, vertex]);
  };
  const submit = withFields((_, form) => {
    if (isAnswering) return game.finishTurn(a * n + b);
    ask([a, b]);
    form.querySelector("input")?.focus();
  });
  const mode = (label: string, answers: boolean) => (
    <label>
      <input type="radio" name="mode" checked={isAnswering === answers} disabled={!answers && left === 0} onChange={() => setWantsToAnswer(answers)} /> {label}
    </label>
  );
  const endField = (label: string, side: 0 | 1) => (
    <Input
      label={label}
      type="number"
      required
      min={0}
      max={n - 1}
      value={ends[side]}
      onInput={({ currentTarget: { value } }) => setEnds(side === 0 ? [value, ends[1]] : [ends[0], value])}
    />
  );

  return (
    <>
      <h2>{secret ? t("The secret triangulation") : t("Find a diagonal that is closest to vertex 0")}</h2>
      {isActive && (
        <div class="row">
          <div class="row play-modes" role="radiogroup" aria-label={t("Your next move")}>
            {mode(t("Ask"), false)}
            {mode(t("Answer"), true)}
          </div>
          <p class="play-prompt" role="status">
            {wantsToAnswer ? t("Pick both ends, then send it.") : replyTo(latest)}{" "}
            {!wantsToAnswer && left === 0 && <strong>{t("That was your last query. Pick both ends of your answer.")}</strong>}
          </p>
          {left !== undefined && <strong>{t("{left, plural, one {# query} other {# queries}} left", { left })}</strong>}
        </div>
      )}
      <PolygonPicture
        n={n}
        hits={turn.calls.filter((call) => call.value === 1).map(chordOf)}
        misses={turn.calls.filter((call) => call.value === 0).map(chordOf)}
        latest={isActive && !isAnswering && latest ? chordOf(latest) : undefined}
        answer={hasAnswer ? [a, b] : undefined}
        secret={secret?.case.diagonals}
        closest={secret?.scene.closest}
        selected={selected}
        onSelect={isActive ? select : undefined}
      />
      {isActive && (
        <form class="row align-end play-controls" onSubmit={submit}>
          {endField(t("One end"), 0)}
          {endField(t("Other end"), 1)}
          <button class={isAnswering ? "primary" : ""}>{isAnswering ? t("Send the answer") : t("Ask")}</button>
        </form>
      )}
    </>
  );
}
