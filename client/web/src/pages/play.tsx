// Playing a task by hand, and joining a classmate's game.
import type { JSX } from "preact";

import { api } from "../core/api";
import { asSentence } from "../core/format";
import { fromServer, rich, t } from "../core/i18n";
import { useResource } from "../core/resource";
import { href } from "../core/router";
import { taskTitle } from "../core/server_messages";
import { hasCalls } from "../core/tasks";
import type { Contest, Options, Task } from "../core/types";
import { ConversationView } from "../play/conversation_view";
import { useGame } from "../play/game";
import { GameView } from "../play/game_view";
import { Setup } from "../play/setup";
import { useSingleClicks } from "../play/single_clicks";
import { TaskFigure } from "../tasks/views";
import { Input, withFields } from "../ui/form";
import { GuestNameField } from "../ui/guest_name";
import { ErrorNotice, Page, Pending } from "../ui/page";
import { optionsIn } from "./task/options";
import "../play/play.css";

function TaskPage({ id, children }: { id: string; children: (task: Task) => JSX.Element }) {
  const { data: task, error } = useResource<Task>(api`tasks/${id}`);
  const statement = task && (
    <a href={href("tasks", id)} target="_blank">
      {rich("Read the statement<hidden> in a new tab</hidden>", { hidden: (text) => <span class="visually-hidden">{text}</span> })}
    </a>
  );
  return (
    <Page title={task ? taskTitle(task) : id} context={t("Play by hand")} actions={statement}>
      {task ? children(task) : <Pending error={error} />}
    </Page>
  );
}

export function PlayPage({ id, options }: { id: string; options?: Options }) {
  const { game, state, open, last } = useGame();
  useSingleClicks();
  const show = (task: Task) => {
    // The board and its example would tell what the statement does.
    if (task.statement_closed) return <p class="notice">{fromServer(task.statement)}</p>;
    if (task.why_not?.by_hand) return <p class="notice">{asSentence(fromServer(task.why_not.by_hand))}</p>;
    if (!hasCalls(task)) return <ConversationView task={task} />;
    if (game && !state.turn && !state.failure) return <p class="muted">{t("Starting…")}</p>;
    if (!game || !state.turn) {
      return (
        <div class="columns">
          <Setup task={task} options={options} last={last} error={state.failure} onStart={open} />
          <div class="card hidden-if-empty play-example">
            <TaskFigure task={id} />
          </div>
        </div>
      );
    }
    return (
      <GameView task={task} game={game}>
        <button class="primary" onClick={() => open(last)}>
          {t("Play again")}
        </button>
        <button onClick={() => open()}>{t("Change the case")}</button>
      </GameView>
    );
  };
  return <TaskPage id={id}>{show}</TaskPage>;
}

// Practice with the contest's options.
export function ContestPlayPage({ contest, id }: { contest: string; id: string }) {
  const { data, error } = useResource<Contest>(api`contests/${contest}`);
  return data ? <PlayPage id={id} options={optionsIn(data, id)} /> : <Pending error={error} />;
}

export function JoinPage({ code = "" }: { code?: string }) {
  const { game, state, open } = useGame();
  useSingleClicks();
  if (game && state.task) {
    return (
      <TaskPage id={state.task}>
        {(task) => (
          <GameView task={task} game={game}>
            <button class="primary" onClick={() => open()}>
              {t("Join another game")}
            </button>
          </GameView>
        )}
      </TaskPage>
    );
  }
  const join = withFields((text) => {
    if (!game || state.failure) open({ type: "join", code: text("code") });
  });
  return (
    <div class="narrow">
      <Page title={t("Join a game")}>
        <form class="card stack" onSubmit={join} aria-busy={game && !state.failure}>
          <Input label={t("Join code")} name="code" class="join-code" required defaultValue={code} autocomplete="off" spellcheck={false} />
          <GuestNameField />
          <button class="primary wide">{t("Join")}</button>
          <ErrorNotice error={state.failure} />
        </form>
        <p class="muted">{t("Whoever starts a game with “Play with a classmate” has the code on their screen.")}</p>
      </Page>
    </div>
  );
}
