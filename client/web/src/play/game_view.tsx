// A game in play: its board, beside the count, the score, the moves and in the end the verdict.
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { api } from "../core/api";
import { asSentence, formatScore } from "../core/format";
import { fromServer, rich, t } from "../core/i18n";
import { useResource } from "../core/resource";
import { href } from "../core/router";
import type { Manifest } from "../core/types";
import { viewOf } from "../tasks/views";
import { ErrorNotice } from "../ui/page";
import { VerdictBadge } from "../ui/verdict";
import type { BoardProps } from "./board";
import { openTurn, type Call, type Game, type GameState } from "./game";
import { OpenGame } from "./open_game";

// The keyboard goes to the element whenever `step` changes, as its last place has then gone.
function useFocusOn<T extends HTMLElement>(step: unknown, preventScroll: boolean) {
  const ref = useRef<T>(null);
  useEffect(() => ref.current?.focus({ preventScroll }), [step]);
  return ref;
}

export function GameResult({ state: { result, failure }, children }: { state: Pick<GameState, "result" | "failure">; children: ComponentChildren }) {
  return (
    <section class="card stack play-result" aria-label={t("Result")} tabIndex={-1} ref={useFocusOn<HTMLElement>(0, false)}>
      {result && (
        <p>
          <VerdictBadge verdict={result.verdict} />{" "}
          {result.verdict === "partial" && result.score !== null && <strong>{formatScore(result.score)} </strong>}
          {asSentence(fromServer(result.message))}
        </p>
      )}
      <ErrorNotice error={failure} />
      <div class="row">
        {children}
        {result && (
          <a class="button" href={href("replay", result.id)}>
            {t("Watch the replay")}
          </a>
        )}
      </div>
    </section>
  );
}

function Invitation({ code }: { code: string }) {
  const link = (
    <span class="join-link">
      {location.origin + location.pathname}
      <wbr />
      {href("join", code)}
    </span>
  );
  return (
    <section class="card stack play-invitation" aria-label={t("Invitation")} tabIndex={-1} ref={useFocusOn<HTMLElement>(0, true)}>
      <h2>{t("Invite a classmate")}</h2>
      <output class="join-code" aria-label={t("Join code")}>
        {code}
      </output>
      <p class="muted">{rich("They choose “Join a game” and type this code, or open {link}", { link })}</p>
      <p>{t("The game begins when they have joined. From then on, keep your screen to yourself.")}</p>
    </section>
  );
}

function Counters({ state: { progress, result } }: { state: GameState }) {
  const { queries, score } = result ?? progress.at(-1) ?? {};
  const isLost = !result && score === 0;
  const prospect = isLost ? t("This game is lost") : t("Score if you win");
  return (
    <div class="play-counters">
      <label>
        {t("Queries")} <output>{queries ?? 0}</output>
      </label>
      <label class={isLost ? "bad" : ""}>
        {result ? t("Score") : prospect} <output>{typeof score === "number" ? formatScore(score) : "–"}</output>
      </label>
    </div>
  );
}

// The latest is on top.
function Moves({ calls }: { calls: Call[] }) {
  if (calls.length === 0) return <p class="muted">{t("No moves yet.")}</p>;
  const items = calls.map((call, index) => (
    <li key={index}>
      <code>
        {call.function}({call.args.join(", ")}){call.value !== undefined && <strong> → {call.value}</strong>}
      </code>
    </li>
  ));
  return (
    <ol class="play-moves" aria-label={t("Your moves")} tabIndex={0} reversed>
      {items.reverse()}
    </ol>
  );
}

// `children` is what can be done when the game is over.
export function GameView({ task, game, children }: { task: Manifest; game: Game; children: ComponentChildren }) {
  const state = game.state.value;
  const { turn, progress, result, partner } = state;
  const isOver = result !== undefined || state.failure !== undefined;
  const replay = useResource<BoardProps["secret"]>(result ? api`sessions/${result.id}/replay` : null).data;
  const role = task.roles.find(({ name }) => name === turn?.role);
  const { Board } = viewOf(task.id);
  // The classmate reads the code from this screen, so the board stays covered until she has joined.
  const invitationCode = isOver || partner !== undefined ? undefined : state.joinCode;
  const isActive = !invitationCode && openTurn(state) !== undefined;
  const board = useFocusOn<HTMLElement>(`${turn?.role} ${partner}`, true);
  // The form that began the game may have been scrolled to its end.
  useEffect(() => scrollTo(0, 0), []);
  return (
    <div class="stack">
      {isOver && <GameResult state={state}>{children}</GameResult>}
      {invitationCode && <Invitation code={invitationCode} />}
      <div class="columns">
        <section class="card stack play-board" aria-label={t("Board")} tabIndex={-1} ref={invitationCode ? undefined : board}>
          {partner !== undefined && !isOver && !isActive && (
            <p class="notice" role="status">
              {t("It is {partner}’s turn…", { partner })}
            </p>
          )}
          {turn && role ? (
            <Board
              key={turn.role}
              {...{ game, role, turn, progress, isActive }}
              secret={replay?.scene ? replay : undefined}
            />
          ) : (
            <p class="muted">{isOver ? t("The game ended before your turn.") : t("Your board appears here on your turn.")}</p>
          )}
        </section>
        <div class="stack">
          {!isOver && partner !== undefined && (
            <p class="notice" role="status">
              {rich("You are playing with {partner}.", { partner: <strong>{partner}</strong> })}
            </p>
          )}
          <section class="card stack" aria-label={t("The game so far")}>
            <Counters state={state} />
            <Moves calls={turn?.calls ?? []} />
            {!isOver && <OpenGame socket={game.socket} isInviting={invitationCode !== undefined} />}
          </section>
        </div>
      </div>
    </div>
  );
}
