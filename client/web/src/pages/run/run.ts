// One run at a time: starting it, following it and stopping it.
import { useEffect, useRef, useState } from "preact/hooks";

import { api, get, post } from "../../core/api";
import { useResource } from "../../core/resource";
import type { RunState, Submission } from "../../core/types";

export type RunCase = NonNullable<RunState["cases"]>[number];
export type RunChoice = Pick<Submission, "case" | "params">;
export type RunKind = "samples" | "own" | "stress";

interface Wanted {
  kind: RunKind;
  id?: string;
  error?: Error;
  isStopped?: boolean;
}

const refreshMs = 250;

// With get() itself it would be read again as contests change, when the server may have forgotten it.
const readRun = (path: string) => get<RunState>(path);

// The server also stops a run that nobody asks for, so a failure here needs no word.
const stopRun = (id: string) => void post(api`runs/${id}/stop`).catch(() => undefined);

export function useRun() {
  const [wanted, setWanted] = useState<Wanted>();
  // Whose receipt is awaited. Any other has been stopped or replaced meanwhile.
  const awaited = useRef<Wanted>();
  const id = wanted?.id;
  const { data: run, error: refusal } = useResource(id ? api`runs/${id}` : null, ({ state }) => (state === "done" ? 0 : refreshMs), readRun);
  useEffect(() => (id ? () => stopRun(id) : undefined), [id]);
  useEffect(() => () => (awaited.current = undefined), []);

  const start = async (kind: RunKind, makeBody: () => Promise<Submission>) => {
    const own = (awaited.current = { kind });
    setWanted(own);
    try {
      const receipt = await post<RunState>("runs", await makeBody());
      if (awaited.current === own) setWanted({ kind, id: receipt.id });
      else stopRun(receipt.id);
    } catch (error) {
      if (awaited.current === own) setWanted({ kind, error: error as Error });
    }
  };
  const stop = () => {
    awaited.current = undefined;
    setWanted((last) => last && { kind: last.kind, isStopped: true });
  };

  const error = wanted?.error ?? refusal;
  const isStopped = wanted?.isStopped ?? false;
  const isGoing = wanted !== undefined && !isStopped && !error && run?.state !== "done";
  return { kind: wanted?.kind, run, error, isGoing, isStopped, start, stop };
}
