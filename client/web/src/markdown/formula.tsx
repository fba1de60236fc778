import katex from "katex";
import "katex/dist/katex.css";
import { useLayoutEffect, useRef } from "preact/hooks";

import { dollarsOf } from "./formulas";

// A formula that KaTeX cannot read is shown as it was typed.
export function Formula({ typed }: { typed: string }) {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    try {
      const { length } = dollarsOf(typed);
      katex.render(typed.slice(length, -length), holder.current, { displayMode: length === 2, trust: false, strict: "ignore", maxSize: 20, errorColor: "var(--bad)" });
      // A wide one scrolls.
      holder.current.querySelector(".katex-display")?.setAttribute("tabindex", "0");
    } catch {
      holder.current.textContent = typed;
    }
  }, [typed]);
  return <span class="formula" ref={holder} />;
}
