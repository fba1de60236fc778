// The HTTP routes that the server's source registers, so that a test can cover them all.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "./programs.mjs";

// Each is like "GET /api/v1/tasks/:id".
export function routesInSource() {
  const folder = join(root, "server/net/api");
  const source = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
  const direct = [...source.matchAll(/\.add\(\s*"([A-Z]+)",\s*"(\/[^"]*)"/g)].map(([, method, path]) => `${method} ${path}`);
  const underApi = [...source.matchAll(/\bapi\.(\w+)\(\s*"(\/[^"]*)"/g)].map(
    ([, kind, path]) => `${kind.endsWith("post") ? "POST" : "GET"} /api/v1${path}`,
  );
  return [...direct, ...underApi].sort();
}
