// The highlighting and indentation of each language, which is fetched when it is first used.
import { StreamLanguage } from "@codemirror/language";
import type { Extension } from "@codemirror/state";

const cpp = async () => (await import("@codemirror/lang-cpp")).cpp();

const modes: Record<string, () => Promise<Extension>> = {
  c: cpp,
  cpp,
  java: async () => (await import("@codemirror/lang-java")).java(),
  python: async () => (await import("@codemirror/lang-python")).python(),
  csharp: async () => StreamLanguage.define((await import("@codemirror/legacy-modes/mode/clike")).csharp),
  kotlin: async () => StreamLanguage.define((await import("@codemirror/legacy-modes/mode/clike")).kotlin),
  go: async () => StreamLanguage.define((await import("@codemirror/legacy-modes/mode/go")).go),
  javascript: async () => StreamLanguage.define((await import("@codemirror/legacy-modes/mode/javascript")).javascript),
  pascal: async () => StreamLanguage.define((await import("@codemirror/legacy-modes/mode/pascal")).pascal),
  rust: async () => StreamLanguage.define((await import("@codemirror/legacy-modes/mode/rust")).rust),
};

// Text stays plain in a language that a server has added, or if the mode cannot be fetched.
export async function modeOf(language: string): Promise<Extension> {
  return (await modes[language]?.().catch(() => undefined)) ?? [];
}
