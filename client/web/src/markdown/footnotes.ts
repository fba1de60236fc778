// Footnotes: [^1] in a line, and a paragraph that starts with [^1]:, which stays where it is.
import type { TokenizerExtension } from "marked";

export const footnoteRules: TokenizerExtension[] = [
  {
    name: "footnote",
    level: "inline",
    tokenizer(text) {
      const match = /^\[\^([^\s\]]{1,50})\]/.exec(text);
      return match ? { type: "footnote", raw: match[0], text: match[1] } : undefined;
    },
  },
  {
    name: "footnote",
    level: "block",
    tokenizer(text) {
      const match = /^\[\^([^\s\]]{1,50})\]:(.*(?:\n(?!\[\^).+)*)/.exec(text);
      return match ? { type: "footnote", raw: match[0], text: match[1], tokens: this.lexer.inline(match[2] ?? "") } : undefined;
    },
  },
];
