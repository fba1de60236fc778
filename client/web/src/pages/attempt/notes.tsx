// What the server said of an upload as it took it. Only the receipt has that.
import { asSentence } from "../../core/format";
import { fromServer } from "../../core/i18n";
import type { Attempt } from "../../core/types";

const notesByAttempt = new Map<string, string[]>();

export function keepNotes({ id, notes = [] }: Attempt): void {
  notesByAttempt.set(id, notes);
}

export function ReceiptNotes({ attempt }: { attempt: string }) {
  return <>{notesByAttempt.get(attempt)?.map((note) => <p class="notice">{asSentence(fromServer(note))}</p>)}</>;
}
