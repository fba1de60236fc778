// Bundles the browser client into the folder that its argument names. Every file but index.html has
// a hash in its name, so that browsers may keep it for good.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const source = fileURLToPath(new URL("src", import.meta.url));
const folder = resolve(process.argv[2]);

rmSync(folder, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [join(source, "main.tsx"), join(source, "icon.svg")],
  outdir: folder,
  entryNames: "[name]-[hash]",
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2020",
  // KaTeX lists each font in three formats, and browsers take the first.
  loader: { ".svg": "copy", ".woff2": "file" },
  external: ["*.woff", "*.ttf"],
  logLevel: "warning",
});

const outputs = Object.keys(metafile.outputs).map((path) => basename(path));
const page = readFileSync(join(source, "index.html"), "utf8").replace(
  /\{\{(\w+)(\.\w+)\}\}/g,
  (_, name, ending) => outputs.find((file) => file.startsWith(`${name}-`) && file.endsWith(ending)),
);
writeFileSync(join(folder, "index.html"), page);
