// Source as the tokens that a disguise leaves alone. Prism reads the language. All names are then
// one token, and so are all strings; comments, imports, braces and semicolons are none.
import { createContext, Script } from "node:vm";

import Prism from "prismjs/components/prism-core.js";
import "prismjs/components/prism-clike.js";
import "prismjs/components/prism-c.js";
import "prismjs/components/prism-cpp.js";
import "prismjs/components/prism-csharp.js";
import "prismjs/components/prism-go.js";
import "prismjs/components/prism-java.js";
import "prismjs/components/prism-javascript.js";
import "prismjs/components/prism-kotlin.js";
import "prismjs/components/prism-pascal.js";
import "prismjs/components/prism-python.js";
import "prismjs/components/prism-rust.js";

const maxReadingMs = 3000;
const shortTextCharacters = 4096;
const importLine = /^(#\s*(include|pragma)|(import|package|use|uses|using)\s+[^\s=]|from\s+\S+\s+import\b)[^;]*;?$/;
const keptWords = new Set(["keyword", "boolean", "number", "operator"]);

export const linesOf = (text) => text.split(/\r\n?|\n/);
const textOf = (part) => (typeof part === "string" ? part : [part.content].flat().map(textOf).join(""));

const context = createContext();
const reading = new Script("read()");

// Prism's patterns can take very long on much odd text. Only a script can be interrupted, and that
// costs more than reading a short text does.
function partsOf(text, language) {
  context.read = () => Prism.tokenize(text, Prism.languages[language] ?? Prism.languages.clike);
  return text.length <= shortTextCharacters ? context.read() : reading.runInContext(context, { timeout: maxReadingMs });
}

// Calls `visit` with each piece of text and its type. The parts of a string or a comment do not count.
function walk(content, type, visit) {
  if (typeof content === "string") visit(content, type);
  else if (Array.isArray(content)) for (const part of content) walk(part, type, visit);
  else if (/string|^char$|comment/.test(content.type)) visit(textOf(content), content.type.includes("comment") ? "comment" : "string");
  else walk(content.content, content.type, visit);
}

// Each is {text, line}, with lines counted from 1. Throws if the text takes too long to read.
export function tokensOf(text, language) {
  const lines = linesOf(text).map((line) => (importLine.test(line.trim()) ? "" : line));
  const tokens = [];
  let line = 1;
  walk(partsOf(lines.join("\n"), language), "", (part, type) => {
    if (type === "string") tokens.push({ text: type, line });
    const isCode = type !== "string" && type !== "comment";
    for (const [word, name] of part.matchAll(/([\p{L}\p{N}_$]+)|[-+*/%&|^!=<>]+|[^\s{};]|\n/gu)) {
      if (word === "\n") line++;
      else if (isCode) tokens.push({ text: name && !keptWords.has(type) ? "name" : word.toLowerCase(), line });
    }
  });
  return tokens;
}
