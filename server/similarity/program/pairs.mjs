// The alike pairs among the uploads to one task in one language. Dolos picks fingerprints of their
// tokens and indexes them. This file says what it is given, and which of its matches are listed.
import { File, FingerprintIndex, Region, TokenizedFile, WinnowFilter } from "@dodona/dolos-core";

import { linesOf, tokensOf } from "./tokens.mjs";

const runLength = 12; // the tokens of a fingerprint
const windowLength = 2; // one of so many runs in a row becomes a fingerprint
// Short programs are alike by chance, so the shorter they are, the more of them must match. Below
// some 75 tokens nothing is enough.
const printsNeeded = (printsOfShorter) => 27 + 0.35 * printsOfShorter;
// What more than so many of the students have is the obvious way, or came from the coach.
const crowdOf = (students) => Math.max(5, students / 3);
// No crowd writes a program of this length token for token by chance.
const longProgramTokens = 150;
const maxPartners = 5;
const maxTokens = 20_000; // of an upload; only a table of values has more

const everyRun = new WinnowFilter(runLength, 1);
const runsOf = (tokens) => everyRun.fingerprints(tokens.map(({ text }) => text));
const trimmedLinesOf = (text) => linesOf(text).map((line) => line.trim());

// Gives the function that reads an upload without the starters. Their runs are found however they
// were laid out, and their lines however few stand together.
function readerWithout(starters, language) {
  const lines = new Set(starters.flatMap(trimmedLinesOf));
  const hashes = new Set(starters.flatMap((text) => runsOf(tokensOf(text, language))).map(({ hash }) => hash));
  return (text, file) => {
    const tokens = tokensOf(text, language);
    const isGiven = new Array(tokens.length).fill(false);
    for (const { hash, start, stop } of hashes.size > 0 ? runsOf(tokens) : []) if (hashes.has(hash)) isGiven.fill(true, start, stop + 1);
    const own = trimmedLinesOf(text).map((line) => !lines.has(line));
    return tokens.filter((token, i) => !isGiven[i] && own[token.line - 1]).map(({ text, line }) => ({ text, line, file }));
  };
}

// Most uploads mend a line or two of an earlier one. Those are left out, but for a student's last.
function withoutSmallEdits(uploads, starters) {
  const given = new Set(starters.flatMap(trimmedLinesOf));
  const sizeOf = (lines, but) => [...lines].reduce((sum, line) => sum + (but.has(line) ? 0 : line.length), 0);
  const lasts = new Map(uploads.map((upload) => [upload.user, upload]));
  const kept = new Map(uploads.map(({ user }) => [user, []]));
  return uploads.filter((upload) => {
    const lines = new Set(upload.files.flatMap(trimmedLinesOf));
    const allowance = lasts.get(upload.user) === upload ? 0 : sizeOf(lines, given) / 10;
    const earlier = kept.get(upload.user);
    if (earlier.some((other) => sizeOf(lines, other) + sizeOf(other, lines) <= allowance)) return false;
    earlier.push(lines);
    return true;
  });
}

function fileOf(upload, tokens, id) {
  const places = tokens.map((_, i) => new Region(i, 0, i, 1));
  return new TokenizedFile(new File("", "", { upload, tokens }, id), tokens.map(({ text }) => text), places);
}

const userOf = (file) => file.extra.upload.user;

// Long equal programs count as one student's, or one that went round the class would be left out.
function commonHashes(index, files) {
  const firsts = new Map();
  const authors = files.map((file) => {
    const key = file.tokens.length < longProgramTokens ? file.id : file.tokens.join(" ");
    if (!firsts.has(key)) firsts.set(key, userOf(file));
    return firsts.get(key);
  });
  const crowd = crowdOf(new Set(files.map(userOf)).size);
  const isCommon = (print) => print.fileCount() > crowd && new Set(print.files().map(({ id }) => authors[id])).size > crowd;
  return index.sharedFingerprints().filter(isCommon).map(({ hash }) => hash);
}

// By student and then by partner, their two uploads that match best. Dolos's own list of pairs
// compares each file with each in full, which is too slow for a large contest.
function partnersOf(index) {
  const entries = index.entries();
  const holders = new Map(index.sharedFingerprints().map((print) => [print, print.files().map(({ id }) => id)]));
  const partners = new Map(entries.map(({ file }) => [userOf(file), new Map()]));
  const counts = new Int32Array(entries.length);
  for (const own of entries) {
    counts.fill(0);
    for (const print of own.shared) for (const id of holders.get(print)) counts[id]++;
    const best = partners.get(userOf(own.file));
    for (const other of entries) {
      const margin = counts[other.file.id] - printsNeeded(Math.min(own.shared.size, other.shared.size));
      if (margin < 0) continue;
      const partner = userOf(other.file);
      if (partner !== userOf(own.file) && margin > (best.get(partner)?.margin ?? -1)) best.set(partner, { margin, sides: [own, other] });
    }
  }
  return partners;
}

// The tokens of a file that these fingerprints stand for, in order.
function coveredBy(prints, file) {
  const isCovered = new Array(file.tokens.length).fill(false);
  for (const { side } of prints.flatMap((print) => print.occurrencesOf(file))) isCovered.fill(true, side.start, side.stop + 1);
  return file.extra.tokens.filter((_, i) => isCovered[i]);
}

function describeSide({ file, shared }, other) {
  const matching = coveredBy([...shared].filter((print) => other.shared.has(print)), file);
  const matches = [];
  for (const token of matching) {
    const latest = matches.at(-1);
    if (latest?.file === token.file && token.line <= latest.last_line + 1) latest.last_line = token.line;
    else matches.push({ file: token.file, first_line: token.line, last_line: token.line });
  }
  return { upload: file.extra.upload.number, percent: Math.floor((100 * matching.length) / coveredBy([...shared], file).length), matches };
}

// Each upload is {number, user, files}, the oldest first, and files and starters are texts. A pair
// is its two sides, the older first. `unread` has the numbers of uploads that took too long to read.
export function findPairs(uploads, starters, language) {
  const read = readerWithout(starters, language);
  const [files, unread] = [[], []];
  for (const upload of withoutSmallEdits(uploads, starters)) {
    try {
      files.push(fileOf(upload, upload.files.flatMap(read).slice(0, maxTokens), files.length));
    } catch (error) {
      if (error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT" && error.name !== "RangeError") throw error;
      unread.push(upload.number);
    }
  }
  const index = new FingerprintIndex(runLength, windowLength);
  index.addFiles(files);
  index.addIgnoredHashes(commonHashes(index, files));

  const pairs = new Map();
  for (const best of partnersOf(index).values()) {
    for (const { sides } of [...best.values()].sort((a, b) => b.margin - a.margin).slice(0, maxPartners))
      pairs.set(sides.map(({ file }) => userOf(file)).sort().join(" "), sides.sort((a, b) => a.file.id - b.file.id));
  }
  return { pairs: [...pairs.values()].map(([older, newer]) => [describeSide(older, newer), describeSide(newer, older)]), unread };
}
