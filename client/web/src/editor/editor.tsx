// The code editor. It is for one language, so give it a `key`. A `text` that was not typed here
// replaces what was, in a step that can be undone.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { forEachDiagnostic, lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, type Command } from "@codemirror/view";
import type { Ref } from "preact";
import { useImperativeHandle, useLayoutEffect, useRef } from "preact/hooks";

import { t } from "../core/i18n";
import type { Problem } from "./problems";
import { useView, withoutAltGr } from "./view";

export interface EditorHandle {
  // Puts the cursor where the problem's line has moved to.
  show: (problem: Problem) => void;
}

export interface EditorProps {
  text: string;
  language: string;
  // They are marked if the text is still the one that they are of, and then follow their lines.
  marks?: { text: string; problems: Problem[] };
  onChange: (text: string) => void;
  handle: Ref<EditorHandle>;
}

const indent: Command = (view) => {
  const { state } = view;
  if (!state.selection.main.empty) return indentMore(view);
  view.dispatch(state.replaceSelection(state.facet(indentUnit)), { scrollIntoView: true, userEvent: "input" });
  return true;
};

// Tab indents only once she works here, and until Escape, so the keyboard can always pass through.
const tabFocus = EditorView.domEventObservers({
  keydown: ({ key }, view) => {
    if (!["Tab", "Shift", "Control", "Alt", "Meta"].includes(key)) view.setTabFocusMode(key === "Escape");
  },
  mousedown: (_, view) => view.setTabFocusMode(false),
  blur: (_, view) => {
    if (document.hasFocus()) view.setTabFocusMode(true);
  },
});

const editing = [
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  lintGutter(),
  tabFocus,
  // The draft is saved already, so Ctrl+S has only to keep the browser from saving the page.
  withoutAltGr([{ key: "Tab", run: indent, shift: indentLess }, { key: "Mod-s", run: () => true }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
];

function diagnosticOf(problem: Problem, doc: Text): Diagnostic & Problem {
  const { from, to, text } = doc.line(Math.max(1, Math.min(problem.line, doc.lines)));
  return { ...problem, from: from + Math.max(0, text.search(/\S/)), to };
}

export function Editor({ text, language, marks, onChange, handle }: EditorProps) {
  const tell = useRef(onChange);
  tell.current = onChange;
  const { host, view } = useView({
    text,
    language,
    attributes: { "aria-label": t("Source"), "aria-description": t("Tab indents. To leave the editor, press Esc and then Tab.") },
    extensions: () => [
      editing,
      indentUnit.of(/^(\t| {2}| {4})(?=\S)/m.exec(text)?.[0] ?? "    "),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((one) => one.isUserEvent("replace"))) tell.current(state.doc.toString());
      }),
    ],
  });
  const holds = (other: string) => view.current?.state.doc.eq(view.current.state.toText(other));

  useLayoutEffect(() => view.current?.setTabFocusMode(true), []);

  useLayoutEffect(() => {
    if (!view.current || holds(text)) return;
    const changes = { from: 0, to: view.current.state.doc.length, insert: text };
    view.current.dispatch({ changes, userEvent: "replace", annotations: isolateHistory.of("full") }, setDiagnostics(view.current.state, []));
  }, [text]);

  useLayoutEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const problems = marks && holds(marks.text) ? marks.problems : [];
    view.current.dispatch(setDiagnostics(state, problems.map((problem) => diagnosticOf(problem, state.doc))));
  }, [marks]);

  useImperativeHandle(handle, () => ({
    show: (problem) => {
      if (!view.current) return;
      let anchor = diagnosticOf(problem, view.current.state.doc).from;
      forEachDiagnostic(view.current.state, (marked, from) => {
        if ("line" in marked && marked.line === problem.line) anchor = from;
      });
      view.current.dispatch({ selection: { anchor }, scrollIntoView: true });
      view.current.focus();
    },
  }));

  return <div ref={host} class="code-view editable" translate={false} />;
}
