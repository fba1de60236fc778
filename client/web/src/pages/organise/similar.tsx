// The alike uploads of a contest: a list of pairs, and one pair side by side.
import { useEffect, useRef, useState } from "preact/hooks";

import "./similar.css";
import { api, getSlowly } from "../../core/api";
import { counted, formatTime } from "../../core/format";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { AttemptSource, Contest, SimilarSide, SimilarUploads } from "../../core/types";
import { ErrorNotice, Panel, Pending } from "../../ui/page";
import { Table } from "../../ui/table";
import { Listing } from "../attempt/source";
import { contestRefreshMs, useTaskTitles } from "../contest/data";
import { ContestFrame } from "../contest/frame";

function Side({ side }: { side: SimilarSide }) {
  const { data, error } = useResource<AttemptSource>(api`attempts/${side.attempt}/source`);
  const matches = (file: number, line: number) => side.matches.some((match) => match.file === file && match.first_line <= line && line <= match.last_line);
  return (
    <section class="stack" aria-label={side.label}>
      <div>
        <h3>{side.label}</h3>
        <a href={href("attempts", side.attempt)}>{formatTime(side.created_at)}</a> <span class="muted">· {side.percent}% matches</span>
      </div>
      {!data && <Pending error={error} />}
      {data?.files.map(({ name, text }, file) => (
        <div key={name}>
          <code>{name}</code>
          <Listing text={text} isMarked={(line) => matches(file, line)} />
        </div>
      ))}
    </section>
  );
}

function Pairs({ found: { uploads, pairs, unread } }: { found: SimilarUploads }) {
  const titleOf = useTaskTitles();
  const [chosen, setChosen] = useState<number>();
  const comparison = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (chosen !== undefined) comparison.current?.scrollIntoView();
  }, [chosen]);
  const shown = pairs[chosen ?? 0];
  return (
    <div class="stack">
      <Panel title="Alike pairs">
        <p class="muted">
          {pairs.length === 0 ? "No alike pairs" : counted(pairs.length, "pair", "pairs")} among {counted(uploads, "upload", "uploads")}. The starter, short
          programs and what much of the class has are left out. Alike is not proof, and no score changes.
        </p>
        {unread.map(({ attempt, label }) => (
          <p key={attempt} class="notice partial">
            <a href={href("attempts", attempt)}>An upload of {label}</a> took too long to read, and was left out.
          </p>
        ))}
        {shown && (
          <div class="similar-pairs">
            <Table texts={["Pair", "Task"]} numbers={["Alike"]}>
              {pairs.map((pair, i) => (
                <tr key={i} aria-current={pair === shown}>
                  <td>
                    <button class="small" onClick={() => setChosen(i)}>
                      {pair.sides.map(({ label }) => label).join(" and ")}
                    </button>
                  </td>
                  <td>{titleOf(pair.task)}</td>
                  <td class="number">{pair.percent}%</td>
                </tr>
              ))}
            </Table>
          </div>
        )}
      </Panel>
      {shown && (
        <div ref={comparison}>
          <Panel title="Side by side" beside={<small class="muted">The earlier upload is first. Matching lines are marked.</small>}>
            <div class="side-by-side">
              {shown.sides.map((side) => (
                <Side key={side.attempt} side={side} />
              ))}
            </div>
          </Panel>
        </div>
      )}
    </div>
  );
}

export function SimilarPage({ id }: { id: string }) {
  const contest = useResource<Contest>(api`contests/${id}`, contestRefreshMs);
  const { data, error } = useResource<SimilarUploads>(api`contests/${id}/similar`, 0, getSlowly);
  if (!contest.data) return <Pending error={contest.error} />;
  return (
    <ContestFrame contest={contest.data}>
      <ErrorNotice error={error} />
      {data ? <Pairs found={data} /> : !error && <p class="muted">Comparing the uploads…</p>}
    </ContestFrame>
  );
}
