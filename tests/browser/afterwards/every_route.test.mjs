// Runs after the browser tests, which list in the file CHECKED_PAGES the addresses that axe has seen.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root } from "../../end_to_end/support/programs.mjs";

const patternOf = (route) => new RegExp(`^${route.replace(/\/:\w+\?/g, "(/[^/]+)?").replace(/:\w+/g, "[^/]+").replace("*", ".*")}/?$`);

test("checkLayout has seen every route", () => {
  assert(process.env.CHECKED_PAGES, "this test is run by `npm run test:browser`");
  const source = readFileSync(join(root, "client/web/src/routes.tsx"), "utf8");
  // A route with no path takes every address.
  const routes = [...source.matchAll(/<Route\b(?:\s+path="([^"]+)")?/g)].map(([, path]) => path ?? "*");
  assert.deepEqual([routes.includes("/"), routes.indexOf("*")], [true, routes.length - 1], "routes.tsx was not understood");
  const addresses = readFileSync(process.env.CHECKED_PAGES, "utf8").split("\n").filter(Boolean);
  const seen = addresses.map((address) => routes.find((route) => patternOf(route).test(address.split("?")[0])));
  assert.deepEqual(routes.filter((route) => !seen.includes(route)), []);
});
