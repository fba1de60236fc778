// The key to a picture.
import type { ComponentChildren, JSX } from "preact";

import { t } from "../core/i18n";
import "./legend.css";

export function Legend({ children }: { children: ComponentChildren }) {
  return <ul class="plain-list row muted legend" aria-label={t("Key to the picture")}>{children}</ul>;
}

// The sample is SVG in a box of 24 by 16.
export function LegendEntry({ label, sample }: { label: string; sample: JSX.Element }) {
  return (
    <li>
      <svg viewBox="0 0 24 16" aria-hidden="true">{sample}</svg>
      {label}
    </li>
  );
}
