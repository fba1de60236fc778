// A CodeMirror view in a shadow root. There its styles are constructed sheets, which the server's
// Content-Security-Policy allows, while in the document they would be a <style>, which it refuses.
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { search, searchKeymap } from "@codemirror/search";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, type KeyBinding } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";

import { modeOf } from "./modes";
import { phrases } from "./phrases";
import { theme } from "./theme";

const mode = new Compartment();
const words = new Compartment();

// Windows takes Ctrl+Alt for AltGr, with which many keyboards type \, [ and ].
export const withoutAltGr = (bindings: readonly KeyBinding[]) => keymap.of(bindings.filter(({ key }) => !/(Mod|Ctrl)-Alt-/.test(key ?? "")));

interface ViewSettings {
  text: string;
  language: string;
  // Of the text, for a screen reader.
  attributes: Record<string, string>;
  extensions: () => Extension;
}

// Give `host` to an empty element. Only `attributes` are followed once the view is made.
export function useView({ text, language, attributes, extensions }: ViewSettings) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const wording = phrases();

  useLayoutEffect(() => {
    const root = host.current?.attachShadow({ mode: "open" });
    const shared = [lineNumbers(), highlightSpecialChars(), search({ top: true }), withoutAltGr(searchKeymap), theme, mode.of([]), words.of([])];
    const made = (view.current = new EditorView({ doc: text, extensions: [extensions(), shared], parent: root, root }));
    void modeOf(language).then((extension) => made.dispatch({ effects: mode.reconfigure(extension) }));
    return () => made.destroy();
  }, []);

  useLayoutEffect(() => {
    const extension = [EditorState.phrases.of(wording), EditorView.contentAttributes.of({ ...attributes, tabindex: "0" })];
    view.current?.dispatch({ effects: words.reconfigure(extension) });
  }, [JSON.stringify([wording, attributes])]);

  return { host, view };
}
