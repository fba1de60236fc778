// The commands that solve a task from a terminal.
import { t } from "../../core/i18n";
import { login } from "../../core/identity";
import { parleyCommand } from "../../core/shell";
import { takesSource } from "../../core/tasks";
import type { Contest, Starter, Task } from "../../core/types";
import { optionsIn } from "./options";

export function CommandLine({ task, starter, contest }: { task: Task; starter?: Starter; contest?: Contest }) {
  const { id } = task;
  const username = login.value?.user.username;
  const file = takesSource(task) ? (starter?.name ?? "solution.cpp") : "outputs.zip";
  const options = optionsIn(contest, id);
  const accepts = contest?.is_contestant ? contest.tasks.find((one) => one.id === id)?.accepts : undefined;
  const playsLocally = !task.why_not?.play;
  return (
    <section class="card commands-card">
      <h2>{t("From the command line")}</h2>
      <p class="muted">{takesSource(task) ? t("Get the statement and a starter:") : t("Get the statement and the inputs:")}</p>
      <pre tabIndex={0}>{parleyCommand(["init", id, ...(starter ? ["--lang", starter.language] : [])])}</pre>
      <p class="muted">{playsLocally ? t("Practise, with the program on your computer:") : t("Practise, on the server:")}</p>
      <pre tabIndex={0}>{parleyCommand([takesSource(task) ? "play" : "submit", id, file], options && ["--options", JSON.stringify(options)])}</pre>
      {contest && accepts && username && (
        <>
          <p class="muted">{t("Log in, and make an attempt that counts:")}</p>
          <pre tabIndex={0}>{parleyCommand(["login", username])}</pre>
          <pre tabIndex={0}>{parleyCommand([accepts.includes("upload") ? "submit" : "play", id, file], ["--contest", contest.id])}</pre>
        </>
      )}
    </section>
  );
}
