// Who has extra time, a window or a homework clock, and when each ends.
import { counted, formatTime } from "../../core/format";
import type { ContestClocks } from "../../core/types";
import { Panel } from "../../ui/page";
import { Table } from "../../ui/table";

type Clock = ContestClocks["clocks"][number];

const phaseOrder = ["running", "upcoming", "over"];

function describe({ kind, extra_minutes: minutes, start }: Clock): string {
  const own = kind !== "extra_time" && start && `${kind === "window" ? "A window from" : "From"} ${formatTime(start)}`;
  const extra = minutes !== 0 && `${Math.abs(minutes)} min ${minutes > 0 ? "more" : "less"}`;
  return [own, extra].filter(Boolean).join(", ");
}

export function OwnClocks({ clocks }: ContestClocks) {
  if (clocks.length === 0) return null;
  const isIdle = ({ kind, start, extra_minutes }: Clock) => kind === "homework" && !start && extra_minutes === 0;
  const idle = clocks.filter(isIdle);
  const listed = clocks.filter((clock) => !isIdle(clock)).sort((a, b) => phaseOrder.indexOf(a.phase) - phaseOrder.indexOf(b.phase));
  return (
    <Panel title="Time of their own">
      {listed.length > 0 && (
        <Table texts={["Contestant", "Has", "Ends"]}>
          {listed.map((clock) => (
            <tr key={clock.username} class={clock.phase === "over" ? "muted" : undefined}>
              <td class="person">{clock.name}</td>
              <td>{describe(clock)}</td>
              <td>
                {clock.end ? formatTime(clock.end) : "Not started"}{" "}
                {clock.phase !== "upcoming" && <span class={`badge ${clock.phase === "running" ? "good" : "neutral"}`}>{clock.phase}</span>}
              </td>
            </tr>
          ))}
        </Table>
      )}
      {idle.length > 0 && (
        <details>
          <summary>{counted(idle.length, "contestant has", "contestants have")} not begun</summary>
          {idle.map(({ name }) => name).join(", ")}
        </details>
      )}
    </Panel>
  );
}
