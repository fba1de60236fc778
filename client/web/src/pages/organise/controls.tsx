// The controls of a contest: its clock, its standings and its exports.
import { api, getFile } from "../../core/api";
import { saveFile } from "../../core/files";
import { counted, formatTime } from "../../core/format";
import { useAction } from "../../core/resource";
import { href } from "../../core/router";
import { Input, Select, type FormText } from "../../ui/form";
import { ErrorNotice, Panel } from "../../ui/page";
import { hasHiddenCases } from "../contest/data";
import { ActButtons, ActForm, type Act, type ManagedContest } from "./acts";

export function contestantChoices({ contest }: ManagedContest): [string, string][] {
  const rows = [...contest.rows].sort((a, b) => a.name.localeCompare(b.name));
  return rows.map(({ username, name, label }) => [username, label ?? `${name} (${username})`]);
}

export function taskChoices({ contest, titleOf }: ManagedContest): [string, string][] {
  return [["", "Every task"], ...contest.tasks.map(({ id }): [string, string] => [id, titleOf(id)])];
}

export function ClockControls({ managed }: { managed: ManagedContest }) {
  const { phase, sealed, clock, homework } = managed.contest;
  const contestants = contestantChoices(managed);
  const reopening = sealed ? undefined : "The contest is over, and those who uploaded may have seen its cases. Go on?";
  const [starting, ending] = homework
    ? [
        { label: "Open now", question: "Open the homework now? Each student can then begin." },
        { label: "Close now", question: "Close the homework now? This also ends the clocks that students have begun." },
      ]
    : [
        { label: "Start now", question: "Start the contest now? Everyone sees the tasks at once." },
        { label: "End now", question: "End the contest now? Unless someone has time of their own left, its cases are shown." },
      ];
  const acts = {
    upcoming: [{ ...starting, isPrimary: true, body: { action: "start" } }],
    running: [{ ...ending, body: { action: "end" } }],
    over: [],
  }[phase];
  const extend = (text: FormText): Act => {
    const minutes = Number(text("minutes"));
    const question = minutes < 0 ? `Take ${-minutes} min away?` : reopening;
    return { body: { action: "extend", minutes, user: text("user") }, question };
  };
  const openWindow = (text: FormText): Act => ({
    body: { action: "window", user: text("user"), in_minutes: Number(text("in_minutes")) },
    question: reopening ?? `Give ${managed.nameOf(text("user"))} a window of their own? Everyone's final results wait until it ends.`,
  });
  return (
    <Panel title="Clock">
      {phase === "over" && sealed && !clock.jumped && <p class="notice">Someone still has time of their own, so results stay sealed.</p>}
      <ActButtons managed={managed} acts={acts} />
      <ActForm managed={managed} actOf={extend} keepsFields>
        <div class="fields pair">
          <Input label="Extra minutes" name="minutes" type="number" required defaultValue="10" />
          <Select label="For" name="user" choices={[["", homework ? "The closing time" : "Everyone"], ...contestants]} />
        </div>
        <button>Extend</button>
      </ActForm>
      <details>
        <summary>A personal window</summary>
        <ActForm managed={managed} actOf={openWindow} keepsFields>
          <small class="muted">One contestant gets the whole duration, at another time.</small>
          <div class="fields pair">
            <Input label="Minutes from now" name="in_minutes" type="number" min={0} required defaultValue="0" />
            <Select label="Contestant" name="user" choices={contestants} />
          </div>
          <button disabled={contestants.length === 0}>Give the window</button>
        </ActForm>
      </details>
    </Panel>
  );
}

export function StandingsControls({ managed }: { managed: ManagedContest }) {
  const { id, standings, freezes_at } = managed.contest;
  const acts = [
    { makes: "frozen", label: "Freeze", body: { action: "freeze" }, question: standings === "hidden" ? "Show the hidden standings to everyone, frozen?" : undefined },
    { makes: "hidden", label: "Hide", body: { action: "hide" } },
    { makes: "live", label: "Reveal", body: { action: "reveal" }, question: "Reveal the standings to everyone?" },
  ];
  return (
    <Panel title="Public standings">
      <p>
        They are <strong>{standings}</strong>{freezes_at && `, and freeze at ${formatTime(freezes_at)}`}. <a href={href("contests", id, "standings", "projector")}>Projector view</a> ·{" "}
        <a href={href("organise", id, "reveal")}>Reveal row by row</a>
      </p>
      <ActButtons managed={managed} acts={acts.map((act) => ({ ...act, isOff: act.makes === standings }))} />
    </Panel>
  );
}

export function Exports({ managed: { contest } }: { managed: ManagedContest }) {
  const action = useAction();
  const cells = contest.rows.flatMap((row) => row.tasks);
  const pending = cells.reduce((sum, cell) => sum + cell.pending, 0);
  const failed = cells.reduce((sum, cell) => sum + cell.failed, 0);
  const save = async (name: string) => saveFile(`${contest.id}-${name}`, await getFile(api`contests/${contest.id}/export/${name}`));
  return (
    <Panel title="Export">
      <small class="muted">
        {contest.final ? "The results are final. " : "The results are not final yet. "}
        {pending > 0 && `${counted(pending, "attempt is", "attempts are")} pending. `}
        {failed > 0 && `The judge failed on ${counted(failed, "upload", "uploads")}: see the server's log, then rejudge. `}
        Exports {hasHiddenCases(contest) && "count hidden cases and "}ignore a freeze. The event feed is for the ICPC resolver, which needs final results.
      </small>
      <div class="row" aria-busy={action.isBusy}>
        {["standings.csv", "standings.json", "attempts.csv", "attempts.json", "sources.zip", "event-feed.ndjson"].map((name) => (
          <button key={name} class="small" onClick={() => action.run(() => save(name))}>
            {name}
          </button>
        ))}
      </div>
      <ErrorNotice error={action.error} />
    </Panel>
  );
}
