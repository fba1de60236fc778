// Reads {language, starters, statements, uploads} from standard input, and writes what findPairs gives.
import { readFileSync } from "node:fs";

import { findPairs } from "./pairs.mjs";

const { language, starters, statements, uploads } = JSON.parse(readFileSync(0, "utf8"));
// Code that a statement shows is given to everyone too.
const listings = statements.flatMap((markdown) => [...markdown.matchAll(/^ *(```|~~~).*\n([^]*?)^ *\1/gm)].map((match) => match[2]));
process.stdout.write(JSON.stringify(findPairs(uploads, [...starters, ...listings], language)));
