// A text, with the lines that it has gained and lost since `earlier`. Give it a `key` for the pair.
import { getChunks, unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useLayoutEffect } from "preact/hooks";

import { useView } from "./view";

export function Difference({ earlier, text, language, label }: { earlier: string; text: string; language: string; label: string }) {
  const { host, view } = useView({
    text,
    language,
    attributes: { "aria-label": label },
    extensions: () => [EditorState.readOnly.of(true), EditorView.editable.of(false), unifiedMergeView({ original: earlier, mergeControls: false })],
  });
  useLayoutEffect(() => {
    const first = view.current && getChunks(view.current.state)?.chunks[0];
    if (first) view.current?.dispatch({ effects: EditorView.scrollIntoView(first.fromB, { yMargin: 80 }) });
  }, []);
  return <div ref={host} class="code-view" translate={false} />;
}
