// A replay of triangulation: the queries so far, over the secret and its closest diagonals.
import { useState } from "preact/hooks";

import { formatList } from "../../core/format";
import { t } from "../../core/i18n";
import type { Move, ViewerProps } from "../../replay/types";
import { type Chord, PolygonPicture } from "./picture";

type Props = ViewerProps<{ n: number; diagonals: Chord[] }, { closest: Chord[]; distance: number }>;

// A query that the judge refused has no value.
function chordsAnswered(moves: Move[], value: number): Chord[] {
  return moves.flatMap((move): Chord[] =>
    move.type === "call" && move.value === value ? [[Number(move.args[0]), Number(move.args[1])]] : [],
  );
}

function answerIn(move: Move | undefined, n: number): Chord | undefined {
  if (move?.type !== "return" || typeof move.value !== "number") return undefined;
  return move.value >= 0 && move.value < n * n ? [Math.floor(move.value / n), move.value % n] : undefined;
}

export function TriangulationViewer({ replay, step }: Props) {
  const [showsSecret, setShowsSecret] = useState(true);
  const { n, diagonals } = replay.case;
  const { closest, distance } = replay.scene;
  const moves = replay.transcript.slice(0, step + 1);
  const latest = moves.slice(-1);
  const names = formatList(closest.map(([a, b]) => `(${a},${b})`));
  return (
    <>
      <PolygonPicture
        n={n}
        hits={chordsAnswered(moves, 1)}
        misses={chordsAnswered(moves, 0)}
        latest={chordsAnswered(latest, 1)[0] ?? chordsAnswered(latest, 0)[0]}
        answer={answerIn(latest[0], n)}
        {...(showsSecret && { secret: diagonals, closest })}
      />
      <p class="viewer-note">
        <label>
          <input type="checkbox" checked={showsSecret} onChange={() => setShowsSecret(!showsSecret)} /> {t("Show the secret")}
        </label>
        {showsSecret && ` · ${t("Closest to vertex 0: {names}, at distance {distance}", { names, distance })}`}
      </p>
    </>
  );
}
