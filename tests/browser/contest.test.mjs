// A contest in the browser: for its organiser, its contestants and the projector.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { contestMinutes, startContest } from "../end_to_end/support/contest.mjs";
import { range } from "../end_to_end/support/moves.mjs";
import { parleyServer } from "../end_to_end/support/programs.mjs";
import { someCases, triangulator } from "../end_to_end/support/ranked.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { checkLayout, download, logIn, openPage, originOf } from "./support/browser.mjs";

const markup = "<img src=x onerror=alert(1)>";

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const follow = (scope, name) => scope.getByRole("link", { name, exact: true }).click();
const region = (page, name) => page.getByRole("region", { name, exact: true });
const sees = (scope, text) => scope.getByText(text).first().waitFor();
const rowOf = (scope, name) => scope.getByRole("row").filter({ hasText: name });

async function checkPage(page, name) {
  assert.equal(await page.locator("img").count(), 0, `markup became an element in ${name}`);
  await checkLayout(page, name);
}

// The questions that the page asks from now on. They are all accepted.
function questionsOf(page) {
  const questions = [];
  page.on("dialog", (dialog) => questions.push(dialog.type() === "confirm" ? dialog.message() : dialog.type()));
  return questions;
}

async function slipOf(page, name) {
  const slip = page.getByRole("listitem").filter({ hasText: name });
  await slip.getByText("Password", { exact: true }).waitFor();
  const [address, username, password] = await slip.locator("dd").allTextContents();
  return { address, username, password };
}

async function saved(page, name) {
  const { path } = await download(page, page.getByRole("button", { name, exact: true }));
  return readFileSync(path, "utf8");
}

async function upload(page, source) {
  await page.visit("contests/friday");
  await follow(region(page, "Tasks"), "Triangulation");
  await page.getByLabel("Files").setInputFiles({ name: "a.c", mimeType: "text/plain", buffer: Buffer.from(source) });
  await press(page, "Submit to the contest");
  await page.waitForURL(/attempts/);
}

test("a contest runs from the pasted roster to the exported result", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const { stdout } = await parleyServer(["users", "add", "coach", "--organiser", "--data", server.data]);
  const coach = await openPage(t, server, "organise", { timezoneId: "Europe/Ljubljana" });
  const asked = questionsOf(coach);
  await sees(coach, "parley-server users add NAME --organiser");
  await checkPage(coach, "organise-guest");
  await logIn(coach, { username: "coach", password: stdout.trim().split(",").at(-1) });

  // The roster, and its slips.
  await follow(coach, "Organise");
  await coach.getByLabel("Paste the roster").fill(`username\tname\nana\tAna ${markup}\n\tBor Kovač\n`);
  await press(coach, "Preview the accounts");
  await press(coach, "Make accounts");
  await sees(coach, "Made 2 accounts.");
  const choose = (buffer) => coach.getByLabel("upload it").setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer });
  await choose(Buffer.from("Zoë Müller\r\n", "latin1"));
  await sees(coach.getByRole("alert"), "UTF-8");
  await choose(Buffer.from("\ufeffName\r\nZoë Müller\r\nBor Kovač\r\n"));
  await press(coach, "Make accounts");
  await sees(coach, "Made 1 account. 1 existed already.");
  await sees(region(coach, "Students"), "Zoë Müller");
  await checkPage(coach, "organise");
  await follow(coach, "Show the slips");
  const lostSlip = await slipOf(coach, markup);
  assert.equal(lostSlip.address, originOf(server));
  await checkPage(coach, "slips");
  const isGuarded = () => coach.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert(await isGuarded());
  await press(coach, "Done, forget the passwords");
  await press(coach, "Reset password of ana");
  const slip = await slipOf(coach, markup);
  assert.notEqual(slip.password, lostSlip.password);
  await press(coach, "Done, forget the passwords");
  assert(!(await isGuarded()));

  // The form, with a mistake at first.
  const title = `"Friday" \\ ${markup}`;
  await follow(coach, "New contest");
  await coach.getByLabel("Title").fill(title);
  await coach.getByLabel("Short name").fill("friday");
  await coach.getByLabel("Duration").fill("3");
  assert.equal(await coach.getByLabel("Time zone").inputValue(), "Europe/Ljubljana");
  for (const name of ["Triangulation", "Card Trick", "Dashed Line"]) await coach.getByRole("checkbox", { name }).check();
  await coach.getByLabel("Attempts").first().fill("5");
  await coach.getByLabel("Honour system").check();
  await press(coach, "Create the contest");
  await sees(coach.locator("label", { hasText: "Duration" }).getByRole("alert"), "a number has no unit");
  await checkPage(coach, "new-contest");
  await coach.getByLabel("Duration").fill("3h");
  await press(coach, "Create the contest");
  await coach.getByRole("heading", { name: title }).waitFor();

  // Ana waits for the start, asks, and hears the answer on another page.
  const ana = await openPage(t, server);
  await logIn(ana, slip);
  await ana.visit("contests/friday");
  await sees(ana, "The contest has not started");
  await checkPage(ana, "contest-upcoming");
  await press(coach, "Start now");
  await sees(region(ana, "Tasks"), "5 of 5 attempts left");
  await ana.getByLabel("Your question").fill(`May n be 3? ${markup}`);
  await press(ana, "Ask the organisers");
  await sees(ana, "Waiting for an answer");
  await follow(ana, "Standings");
  await sees(coach, `May n be 3? ${markup}`);
  await coach.getByLabel("Your answer").fill(`No. ${markup}`);
  await checkPage(coach, "control-room-question");
  await press(coach, "Answer");
  const news = ana.getByRole("complementary", { name: "New messages" });
  await sees(news, `No. ${markup}`);
  await checkPage(ana, "news");
  await press(news, "Mark as read");
  await coach.getByLabel("Tell everyone").fill(`Lunch is at noon. ${markup}`);
  await press(coach, "Announce");
  await sees(news, `Lunch is at noon. ${markup}`);
  await press(news, "Mark as read");

  // The projector is a tab of the coach's own browser, and still shows only what is public.
  const projector = await coach.context().newPage();
  await projector.goto(coach.url().replace("organise/friday", "contests/friday/standings/projector"));
  await sees(projector, "Honour system");
  await upload(ana, "int solve(int n) { return -n; }");
  await sees(rowOf(projector, "Ana"), "0 queries");
  await sees(region(coach, "Who is stuck on what"), "1 attempt without progress");
  await sees(coach, "No attempt yet (2)");
  await press(coach, "Freeze");
  await sees(projector, "Frozen");
  await upload(ana, triangulator());
  await sees(rowOf(region(coach, "Who is stuck on what"), "Ana"), "100.00");
  await sees(rowOf(projector, "Ana"), "1 pending");
  assert.equal(await rowOf(projector, "Ana").locator(".total").textContent(), "0.00");
  await ana.visit("contests/friday");
  await sees(region(ana, "Tasks"), "3 of 5 attempts left");
  await sees(region(ana, "Your attempts"), "50.00");
  await checkPage(ana, "contest");
  await press(coach, "Extend");
  await sees(ana.getByRole("timer"), /^3:0\d:\d\d$/);
  await checkPage(coach, "control-room");

  // The end, a rejudging, and the result.
  await press(coach, "End now");
  await sees(ana, "The contest is over");
  await press(coach, "Hide");
  await sees(projector, "The standings are hidden");
  await press(coach, "Reveal");
  await sees(rowOf(projector, "Ana"), "100.00");
  await press(coach, "Rejudge");
  await sees(region(coach, "Rejudge"), "0 of 2 uploads would get another result. Nobody gains or loses.");
  await press(coach, "Apply");
  await region(coach, "Rejudge").getByRole("button", { name: "Rejudge" }).waitFor();
  await sees(coach, "The results are final.");
  assert.match(await saved(coach, "standings.csv"), /\n1,ana,Ana <img src=x onerror=alert\(1\)>,.*100/);
  assert.equal((await saved(coach, "attempts.csv")).trim().split("\n").length, 3);
  assert.match(await saved(coach, "event-feed.ndjson"), /"type":"judgements"/);
  const verbs = asked.map((question) => question.split(" ")[0]);
  assert.deepEqual(verbs, ["Forget", "Give", "Forget", "Start", "Announce", "End", "Reveal"]);
});

test("the pages follow the server's clock, and a class of thirty fits the projector", async (t) => {
  const usernames = ["ana", "bor", "cene", ...range(27).map((i) => `number${i + 4}`)];
  const tasks = [{ id: "triangulation", attempts: 200 }, { id: "cards" }, { id: "dashed-line" }];
  const { server, setClock, users, organiser } = await startContest(t, { usernames, minute: -30, contest: { tasks } });
  const ana = await openPage(t, server);
  await logIn(ana, users.ana);
  await ana.visit("contests/friday");
  await sees(ana.getByRole("timer"), /^Starts in 0:(30:00|29:5\d)/);
  setClock(60);
  await sees(ana.getByRole("timer"), /^Time left (2:00:00|1:59:5\d)/);

  // Cene's attempts take more than one page of the API.
  for (const name of ["ana", "bor"]) await users[name].play({ indexes: someCases(2, 1) });
  for (let count = 0; count < 101; count++) await users.cene.play({ indexes: [] });
  const coach = await openPage(t, server, "", { viewport: { width: 1280, height: 720 } });
  await logIn(coach, organiser);
  await coach.visit("organise/friday");
  const efforts = region(coach, "Who is stuck on what");
  await sees(efforts.getByRole("row").nth(1), "Stuck: 101 attempts without progress");
  await sees(rowOf(efforts, "Pupil ana"), "7.50");
  await region(coach, "Clock").getByRole("combobox", { name: "For" }).selectOption("ana");
  await press(coach, "Extend");
  await sees(ana.getByRole("timer"), /^Time left (2:10:00|2:09:5\d)/);
  await coach.getByText("A personal window").click();
  await region(coach, "Clock").getByRole("combobox", { name: "Contestant" }).selectOption("bor");
  await press(coach, "Give the window");
  await sees(region(coach, "Log of acts"), "Gave bor a window");
  await checkPage(coach, "control-room-class");

  const bor = rowOf(coach, "Pupil bor");
  await follow(coach, "Full standings (private)");
  await sees(coach, "For organisers only.");
  assert.equal(await bor.locator(".total").textContent(), "7.50");
  await checkPage(coach, "standings-full");
  await follow(coach, "Standings");
  await sees(coach, "Visible cases only.");
  assert.deepEqual(await bor.locator(".rank, .total").allTextContents(), ["=1", "5.00"]);
  await checkPage(coach, "standings");
  await follow(coach, "Projector view");
  await sees(coach, "Leave the projector view");
  assert.equal(await coach.getByRole("rowheader").count(), 30);
  await checkPage(coach, "projector");
  assert.equal(await coach.evaluate(() => document.documentElement.scrollHeight), 720);

  setClock(contestMinutes + 10);
  await sees(ana, "Time is up. Hidden cases are counted once everyone's time has run out.");
  setClock(contestMinutes + 60);
  await sees(region(ana, "Your attempts"), "7.50");
});
