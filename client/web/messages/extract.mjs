// Finds the messages in the client's sources: the first argument of each t(), rich() and msg().
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import ts from "typescript";

import { elementsOf, faultsOf, hasTags } from "./icu.mjs";

// These look up messages that are written elsewhere.
const filesWithLookups = ["core/i18n.ts", "core/server_messages.ts"];

function callsIn(node, calls = []) {
  if (ts.isCallExpression(node) && ["t", "rich", "msg"].includes(node.expression.text)) calls.push(node);
  node.forEachChild((child) => void callsIn(child, calls));
  return calls;
}

// Undefined if only running the code would tell.
function namesIn(values) {
  if (!values) return [];
  if (!ts.isObjectLiteralExpression(values) || values.properties.some(ts.isSpreadAssignment)) return undefined;
  return values.properties.map(({ name }) => name.text);
}

// Each of these would throw while a page is drawn, or show raw markup.
function faultsOfCall({ expression: { text: callee }, arguments: [{ text: message }, values] }) {
  // The server words its own English, so a plural there only tells translators of a number.
  const faults = faultsOf(message, message, callee === "msg" ? undefined : "en");
  if (faults.length > 0 || callee === "msg") return faults;
  if (callee === "t" && hasTags(message)) return ["tags need rich()"];
  try {
    const given = namesIn(values);
    return elementsOf(message, callee === "t").filter(({ value }) => given && !given.includes(value)).map(({ value }) => `no value is given for ${value}`);
  } catch (error) {
    return [error.message];
  }
}

// From a "// Translators: ..." comment right above the call.
function notesOn(call, { text }) {
  const comments = (ts.getLeadingCommentRanges(text, call.pos) ?? []).map(({ pos, end }) => text.slice(pos + 2, end).trim());
  return /Translators: (.*)/.exec(comments.join(" "))?.slice(1) ?? [];
}

// Gives each message with its `files` and its `notes`, and what is wrong with the calls.
export function extract(folder) {
  const messages = new Map();
  const faults = [];
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => /\.tsx?$/.test(name)).sort()) {
    const source = ts.createSourceFile(file, readFileSync(join(folder, file), "utf8"), ts.ScriptTarget.Latest);
    for (const call of callsIn(source)) {
      const place = `${file}:${source.getLineAndCharacterOfPosition(call.getStart(source)).line + 1}`;
      const [message] = call.arguments;
      if (message && ts.isStringLiteralLike(message)) {
        const { files, notes } = messages.get(message.text) ?? { files: new Set(), notes: [] };
        messages.set(message.text, { files: files.add(file), notes: [...notes, ...notesOn(call, source)] });
        faults.push(...faultsOfCall(call).map((fault) => `${place}: ${fault}`));
      } else if (!filesWithLookups.includes(file)) {
        faults.push(`${place}: a message must be a string literal`);
      }
    }
  }
  return { messages, faults };
}
