// Bundles program/ and its libraries into the one file that its argument names, under their licences.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const notices = ["@dodona/dolos-core", "prismjs"].map((name) => `/* ${name}\n\n${readFileSync(pathOf(`../../node_modules/${name}/LICENSE`), "utf8")}*/`);

await build({
  entryPoints: [pathOf("program/main.mjs")],
  outfile: process.argv[2],
  bundle: true,
  platform: "node",
  target: "node18",
  banner: { js: notices.join("\n") },
  logLevel: "warning",
});
