// The replay of a run's case, over the page, so that the editor stays as she left it.
import { render } from "preact";
import { useEffect } from "preact/hooks";

import { t } from "../../core/i18n";
import { Outcome, Player } from "../../replay/page";
import type { MovesRecord } from "../../replay/types";

function Replay({ record, close }: { record: MovesRecord; close: () => void }) {
  return (
    <div class="stack replay">
      <div class="spread">
        <h2 id="run-replay-title">{t("Replay")}</h2>
        <button onClick={close}>{t("Back to your program")}</button>
      </div>
      <Player record={record}>
        <Outcome record={record} />
      </Player>
    </div>
  );
}

// It is a tree of its own, since within the solution's form each of its buttons would submit that.
export function useReplayDialog(record: MovesRecord | undefined, onClose: () => void): void {
  useEffect(() => {
    if (!record) return;
    const dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.className = "run-replay";
    dialog.setAttribute("aria-labelledby", "run-replay-title");
    dialog.onclose = onClose;
    render(<Replay record={record} close={() => dialog.close()} />, dialog);
    dialog.showModal();
    return () => {
      dialog.onclose = null;
      render(null, dialog);
      dialog.remove();
    };
  }, [record]);
}
