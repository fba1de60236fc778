// Formulas between dollar signs: how they are found in Markdown, and how they are drawn.
import katex from "katex";
import "katex/dist/katex.css";
import type { TokenizerExtension } from "marked";
import { useLayoutEffect, useRef } from "preact/hooks";

function formulaRule(level: "block" | "inline", pattern: RegExp): TokenizerExtension {
  return {
    name: "formula",
    level,
    start: (text) => (level === "inline" ? text.indexOf("$") : undefined),
    tokenizer(text) {
      const match = pattern.exec(text);
      return match ? { type: "formula", raw: match[0], text: match[1] } : undefined;
    },
  };
}

// A single $ must touch its formula, and no digit may follow the closing one, so "$5 or $6" is text.
export const formulaRules = [
  formulaRule("block", /^\$\$((?:\\[^]|[^\\$])+)\$\$ *(?:\n+|$)/),
  formulaRule("inline", /^\$\$((?:\\[^]|[^\\$])+)\$\$/),
  formulaRule("inline", /^\$(?!\s)((?:\\[^]|[^\\$])+)(?<!\s)\$(?!\d)/),
];

// One that KaTeX cannot read is shown as it was typed.
export function Formula({ tex, typed }: { tex: string; typed: string }) {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    try {
      const displayMode = typed.startsWith("$$");
      katex.render(tex, holder.current, { displayMode, trust: false, strict: "ignore", maxSize: 20 });
    } catch {
      holder.current.textContent = typed;
    }
  }, [tex, typed]);
  return <span class="formula" ref={holder} />;
}
