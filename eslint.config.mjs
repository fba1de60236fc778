import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

import { untranslatedText } from "./client/web/messages/lint_rule.mjs";

export default [
  { ignores: ["build*/", "client/web/generated/"] },
  js.configs.recommended,
  {
    files: ["**/*.mjs"],
    languageOptions: { ecmaVersion: 2023, globals: globals.nodeBuiltin },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  // Functions that a browser test passes to the page run there.
  { files: ["tests/browser/**/*.mjs"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["client/web/**/*.{ts,tsx}"] })),
  {
    files: ["client/web/**/*.{ts,tsx}"],
    rules: {
      eqeqeq: "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(Identifier, JSXIdentifier)[name=/^(dangerouslySet)?[iI]nnerHTML$/]",
          message: "Users' text must stay text.",
        },
      ],
    },
  },
  {
    files: ["client/web/src/**/*.{ts,tsx}"],
    // Only organisers see these.
    ignores: ["client/web/src/pages/{library/*,organise/!(slip|organisers_only).*,season/tasks.tsx}"],
    plugins: { parley: { rules: { "untranslated-text": untranslatedText } } },
    rules: { "parley/untranslated-text": "error" },
  },
];
