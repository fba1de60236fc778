// Bundles the browser client into the folder that its argument names. Every file but index.html has
// a hash in its name, so that browsers may keep it for good. What import() names is a file of
// its own, which is fetched when it is needed.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { catalogueFiles, entriesOf, isTranslated, languageOf, readCatalogue } from "./messages/catalogues.mjs";

const source = fileURLToPath(new URL("src", import.meta.url));
const folder = resolve(process.argv[2]);

const catalogues = {
  name: "catalogues",
  setup({ onLoad }) {
    onLoad({ filter: /\.po$/ }, ({ path }) => {
      const pairs = entriesOf(readCatalogue(path)).filter(isTranslated).map(({ msgid, msgstr }) => [msgid, msgstr[0]]);
      return { contents: JSON.stringify(pairs), loader: "json" };
    });
  },
};

rmSync(folder, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [join(source, "main.tsx"), join(source, "icon.svg")],
  outdir: folder,
  entryNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  charset: "utf8",
  minify: true,
  metafile: true,
  target: "es2020",
  // KaTeX lists each font in three formats, and browsers take the first.
  loader: { ".svg": "copy", ".woff2": "file" },
  external: ["*.woff", "*.ttf"],
  define: { translatedLanguages: JSON.stringify(catalogueFiles().map(languageOf)) },
  plugins: [catalogues],
  logLevel: "warning",
});

const outputs = Object.keys(metafile.outputs).map((path) => basename(path));
// The main style sheet repeats those of the other parts.
for (const file of outputs) if (file.endsWith(".css") && !file.startsWith("main-")) rmSync(join(folder, file));
const page = readFileSync(join(source, "index.html"), "utf8").replace(
  /\{\{(\w+)(\.\w+)\}\}/g,
  (_, name, ending) => outputs.find((file) => file.startsWith(`${name}-`) && file.endsWith(ending)),
);
writeFileSync(join(folder, "index.html"), page);
