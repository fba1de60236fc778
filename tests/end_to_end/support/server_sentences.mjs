// The pages' knowledge of the server's sentences, outside a browser.
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const { outputFiles } = await build({
  stdin: {
    contents: ["i18n", "recogniser", "server_sentences"].map((name) => `export * from "./${name}";`).join("\n"),
    resolveDir: fileURLToPath(new URL("../../../client/web/src/core", import.meta.url)),
  },
  bundle: true,
  format: "esm",
  define: { "navigator.languages": "[]" },
  write: false,
});

export const { fromServer, grammar, recogniser, spellingsOf, translator, translatorOf } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
);
