// The login slips as they come out of the printer.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { range } from "../end_to_end/support/moves.mjs";
import { fingerprintIn } from "../end_to_end/support/network.mjs";
import { parleyServer, run, temporaryFolder } from "../end_to_end/support/programs.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { logIn, openPage, originOf, printOnA4 } from "./support/browser.mjs";

const givenNames = ["Éva", "Žiga", "Ľubomír", "Anna Mária Žofia Terézia", "Đorđe", "Ďurko"];
const surnames = ["Kovač", "Šťastná-Hviezdoslavová", "Čebašek Žnidaršič Vodopivec", "Ó", "Podjavorinskovičovienkovskýchová"];
const names = givenNames.flatMap((given) => surnames.map((surname) => `${given} ${surname}`));

const a4 = { width: 595, height: 842 }; // points
const withoutSpaces = (text) => text.normalize("NFKC").replace(/\s/g, "");

// What can be read in each half of each sheet. A word that is off the paper, or crosses the cut down
// its middle, comes out in pieces.
async function columnsOf(file) {
  const half = Math.ceil(a4.width / 2);
  const halves = range(2).map(async (side) => {
    const { status, stdout, stderr } = await run("pdftotext", ["-layout", "-x", side * half, "-y", 0, "-W", half, "-H", a4.height, file, "-"]);
    assert.equal(status, 0, stderr);
    return stdout.split("\f").slice(0, -1);
  });
  return (await Promise.all(halves)).flat();
}

test("thirty slips with long names are printed whole, and the text of one logs in", async (t) => {
  const server = await startServer(t, { tls: true });
  const { stdout } = await parleyServer(["users", "add", "coach", "--organiser", "--data", server.data]);
  const coach = await openPage(t, server);
  await logIn(coach, { username: "coach", password: stdout.trim().split(",").at(-1) });
  await coach.visit("organise");
  await coach.getByLabel("Paste the roster").fill(["name", ...names].join("\n"));
  await coach.getByRole("button", { name: "Preview the accounts" }).click();
  await coach.getByRole("button", { name: "Make accounts" }).click();
  await coach.getByRole("link", { name: "Show the slips" }).click();
  const slips = coach.getByRole("listitem").filter({ hasText: fingerprintIn(server.printed) });
  await slips.nth(names.length - 1).waitFor();

  const file = join(process.env.SCREENSHOTS ?? temporaryFolder(t), "slips.pdf");
  await printOnA4(coach, file);
  const columns = await columnsOf(file);
  assert(columns.length > 2, "thirty slips take more than one sheet");

  // Each slip is in one column of one sheet, and the paper holds nothing else.
  const shown = (await slips.allTextContents()).map(withoutSpaces);
  assert.deepEqual(names.filter((name) => !shown.some((slip) => slip.startsWith(withoutSpaces(name)))), []);
  const printed = columns.map(withoutSpaces);
  assert.deepEqual(shown.filter((slip) => !printed.some((column) => column.includes(slip))), [], columns.join("\n----\n"));
  assert.equal(printed.join("").length, shown.join("").length);

  const readings = [...columns.join("\n").matchAll(/Address([^]+?)Username([^]+?)Password\s+(\S+)/g)].map((match) => match.slice(1).map(withoutSpaces));
  assert.equal(readings.length, names.length);
  const [origin, username, password] = readings.findLast((reading) => reading[1].startsWith("anna"));
  assert.equal(origin, originOf(server));
  const student = await openPage(t, { origin });
  await logIn(student, { username, password });
  await student.getByRole("banner").getByText("Anna Mária Žofia Terézia").waitFor();
});
