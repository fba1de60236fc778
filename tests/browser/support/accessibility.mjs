// What axe finds wrong with a page.
import { appendFileSync } from "node:fs";

import axe from "axe-core";

// Gives a line for each serious or critical fault. If CHECKED_PAGES names a file, the page's address
// is added to it.
export async function accessibilityFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // A frame holds the browser's PDF viewer, and preloading would breach the Content-Security-Policy.
  const options = { resultTypes: ["violations"], iframes: false, preload: false };
  const violations = await page.evaluate(async (options) => (await window.axe.run(options)).violations, options);
  if (process.env.CHECKED_PAGES) appendFileSync(process.env.CHECKED_PAGES, `${new URL(page.url()).hash.slice(1)}\n`);
  return violations.flatMap(({ id, nodes }) =>
    nodes
      .filter(({ impact }) => ["serious", "critical"].includes(impact))
      .map(({ html, failureSummary }) => `${id} at ${html.slice(0, 160)}: ${failureSummary.replace(/\s+/g, " ")}`),
  );
}
