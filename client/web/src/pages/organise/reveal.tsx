// The reveal on the projector. An organiser steps through it, and only publishing tells anyone else.
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import "./reveal.css";
import { api, ApiError, get, post } from "../../core/api";
import { asSentence } from "../../core/format";
import { useAction, useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { Reveal, StandingsRow } from "../../core/types";
import { ErrorNotice, Page, Pending } from "../../ui/page";
import { pollMs, useTaskTitles } from "../contest/data";
import { useFit } from "../contest/projector_fit";
import { StandingsTable } from "../contest/standings_table";
import { rowsAfter, usePlace } from "./reveal_steps";

const rowsOnScreen = 12;
const rowsBelowTurn = 2;
const slideMs = 700;
const recheckMs = 15_000;

// A presenter's remote sends the page keys.
const stepOfKey: Record<string, number> = { " ": 1, Enter: 1, ArrowRight: 1, PageDown: 1, Backspace: -1, ArrowLeft: -1, PageUp: -1 };

type Reading = { reveal?: Reveal; whyHeld?: string };
type Place = ReturnType<typeof usePlace>;

async function read(path: string): Promise<Reading> {
  try {
    return { reveal: await get<Reveal>(path) };
  } catch (error) {
    if (error instanceof ApiError && error.code === "conflict") return { whyHeld: error.message };
    throw error;
  }
}

function useKeys(go: Place["go"]) {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const by = stepOfKey[event.key];
      const pressesControl = [" ", "Enter"].includes(event.key) && (event.target as Element).closest("a, button");
      if (!by || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go((count) => count + by);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

// Each row slides from where it was drawn last.
function useSliding(area: RefObject<HTMLElement>, count: number) {
  const tops = useRef(new WeakMap<Element, number>());
  const last = useRef(count);
  useLayoutEffect(() => {
    const slides = last.current !== count && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    last.current = count;
    for (const row of area.current?.querySelectorAll<HTMLElement>("tbody tr") ?? []) {
      const offset = (tops.current.get(row) ?? row.offsetTop) - row.offsetTop;
      tops.current.set(row, row.offsetTop);
      if (slides && offset !== 0) row.animate({ transform: [`translateY(${offset}px)`, "none"] }, { duration: slideMs, easing: "ease-in-out" });
    }
  });
}

// A row that moves may leave the screen, so this says where it went.
function captionOf({ steps }: Reveal, count: number, rows: StandingsRow[]): string {
  if (count === 0) return "Click, or press Space or →, for each step. ← goes back.";
  if (count === steps.length) return "These are the final standings.";
  const moved = rows[steps[count - 1]?.move?.to ?? -1];
  return moved ? `${moved.label ?? moved.name}: rank ${moved.rank}` : "";
}

function Publishing({ reveal, reload }: { reveal: Reveal; reload: () => void }) {
  const action = useAction();
  if (reveal.standings === "live") return <strong>They are public.</strong>;
  const publish = async () => {
    if (!confirm("Show the final standings to everyone?")) return;
    await post(api`contests/${reveal.id}/acts`, { action: "reveal" });
    reload();
  };
  return (
    <>
      <button class="primary" onClick={() => action.run(publish)}>Publish them</button>
      <ErrorNotice error={action.error} />
    </>
  );
}

function Screen({ reveal, place: { count, go }, reload }: { reveal: Reveal; place: Place; reload: () => void }) {
  const titleOf = useTaskTitles();
  const rows = useMemo(() => rowsAfter(reveal, count), [reveal, count]);
  const { area, rowsInColumn, fontPx } = useFit(Math.min(rows.length, rowsOnScreen), [1]);
  useKeys(go);
  useSliding(area, count);
  const at = count === 0 ? rows.length : (reveal.steps[count - 1]?.at ?? -1);
  const below = Math.min(rowsBelowTurn, rowsInColumn - 1);
  const first = Math.max(0, Math.min(at + 1 + below, rows.length) - rowsInColumn);
  const isOver = count === reveal.steps.length;
  return (
    <div class="projector reveal">
      <Page title={reveal.title}>
        <div class="projector-columns" ref={area} style={{ fontSize: `${fontPx}px` }} onClick={() => go((known) => known + 1)}>
          <div>
            <StandingsTable standings={{ ...reveal, rows }} rows={rows.slice(first, first + rowsInColumn)} titleOf={titleOf} current={rows[at]} />
          </div>
        </div>
        <footer class="spread">
          <div class="row">
            <span role="status">{captionOf(reveal, count, rows)}</span>
            {isOver && <Publishing reveal={reveal} reload={reload} />}
          </div>
          <div class="row">
            <button onClick={() => go((known) => known - 1)}>Back</button>
            <button onClick={() => go((known) => known + 1)}>Next</button>
            <input type="range" aria-label="Step" min={0} max={reveal.steps.length} value={count} onInput={({ currentTarget: { valueAsNumber } }) => go(() => valueAsNumber)} />
            <a href={href("contests", reveal.id, "standings", "projector")}>Leave the reveal</a>
          </div>
        </footer>
      </Page>
    </div>
  );
}

export function RevealPage({ id }: { id: string }) {
  const { data, error, reload } = useResource(api`contests/${id}/reveal`, ({ reveal }: Reading) => (reveal ? recheckMs : pollMs), read);
  const place = usePlace(id, data?.reveal?.steps ?? []);
  if (!data) return <Pending error={error} />;
  if (data.reveal) return <Screen reveal={data.reveal} place={place} reload={reload} />;
  return (
    <Page title="Reveal row by row">
      <p class="notice partial" role="status">{asSentence(data.whyHeld ?? "")} This page then changes by itself.</p>
    </Page>
  );
}
