// A computer that students share, and what the pages say of secret cases and of practice.
import assert from "node:assert/strict";
import { test } from "node:test";

import { contestMinutes, contestToml, startContest } from "../end_to_end/support/contest.mjs";
import { plainPackage, sumSolutions, validatorStart, writePackage } from "../end_to_end/support/packages.mjs";
import { logIn, openPage } from "./support/browser.mjs";
import { formOf, paste, result, sourceIn, submit } from "./support/uploads.mjs";

const validator = `${validatorStart}
if int(input()) == sum(map(int, words)):
    sys.exit(42)
open(feedback + "teammessage.txt", "w").write("That is no sum")
reject("JUDGES ONLY")
`;

test("privacy in the browser", async (t) => {
  const options = { adversary: true, partial_range: 40 };
  const sum = writePackage(t, plainPackage({ "output_validator/validator.py": validator }), "sum");
  const contest = { tasks: [{ id: "triangulation", options }, { package: sum }] };
  const { server, users, organiser, spectator, setClock } = await startContest(t, { contest, judges: 1, minute: 1 });
  const page = await openPage(t, server);
  const button = (name, on = page) => on.getByRole("button", { name, exact: true });
  const shownAttempt = () => ({ id: page.url().split("/").at(-1) });
  const draft = () => sourceIn(page);
  const asGuest = () => page.getByRole("link", { name: "Log in", exact: true }).waitFor();
  await logIn(page, users.ana);

  await t.test("the contest's page of a task names its options, and practice there uses them", async () => {
    await page.visit("contests/friday");
    await page.getByText("judged with adversary = true, partial_range = 40").waitFor();
    await page.visit("contests/friday/tasks/triangulation");
    assert.match(await page.getByRole("region", { name: "This contest's options" }).innerText(), /adversary = true[^]*partial_range = 40/);
    await page.getByText(`--options '${JSON.stringify(options)}'`).waitFor();
    await page.getByRole("link", { name: "Play by hand" }).click();
    assert(await page.getByLabel("Adversary").isChecked());
    assert.equal(await page.getByLabel("Partial range").inputValue(), "40");
    await page.goBack();
    await formOf(page).getByLabel("Practice only").check();
    await paste(page, "int solve(int n) { return 0; } // Ana's own");
    await submit(page);
    await result(page);
    await page.getByText("This is practice, so nothing counts.").waitFor();
    const { cases } = await users.ana.attempt(shownAttempt());
    assert.deepEqual((await users.ana.get(`/api/v1/sessions/${cases[0].id}`)).options, options);
  });

  await t.test("a button shares an attempt, and without it the next student's Back finds nothing", async () => {
    const source = `/api/v1/attempts/${shownAttempt().id}/source`;
    await button("Share").click();
    await button("Stop sharing").waitFor();
    assert.equal((await spectator.request(source)).status, 200);
    await button("Stop sharing").click();
    await button("Share").waitFor();
    await button("Log out").click();
    await logIn(page, users.bor);
    for (let step = 0; step < 3; step++) await page.goBack();
    await page.getByText("No attempt that you may see has this id").waitFor();
    assert.doesNotMatch(await page.content(), /Ana's own/);
    await button("Log out").click();
  });

  await t.test("a draft outlasts a reload, and leaves the page at any end of its login", async () => {
    const address = page.url().replace(/#.*/, "#/tasks/cards");
    const leaveDraft = async () => {
      await page.goto(address);
      await paste(page, "a draft");
      await page.reload();
      assert.equal(await draft(), "a draft");
    };
    const other = await page.context().newPage();
    const logOutElsewhere = async () => {
      await other.goto(address);
      await button("Log out", other).click();
    };
    const endings = [
      logOutElsewhere,
      async () => {
        await page.goto(new URL("healthz", address).href);
        await logOutElsewhere();
        await page.goBack();
      },
      () => organiser.get("/api/v1/users/bor/revoke", { json: {} }),
    ];
    for (const endLogin of endings) {
      await logIn(page, users.bor);
      await leaveDraft();
      await endLogin();
      await asGuest();
      assert.match(await draft(), /Your solution goes here/);
      assert.doesNotMatch(await page.evaluate(() => JSON.stringify({ ...sessionStorage, ...localStorage })), /a draft/);
    }
    await other.close();
  });

  const upload = async (address, name) => {
    await page.visit(address);
    await paste(page, sumSolutions.wrong, "Python");
    await submit(page, name);
    await result(page);
  };

  await t.test("a score of the samples says so first, and a failed secret case is not sent to practice", async () => {
    await logIn(page, users.ana);
    await upload("tasks/sum");
    assert.match(await page.locator("main").innerText(), /Only the samples were run, and nothing counts[^]*100\.00 \/ 100/);
    await upload("contests/friday/tasks/sum", "Submit to the contest");
    const failure = page.getByRole("region", { name: "Where points were first lost" }).filter({ hasText: "Replays open" });
    assert.match(await failure.innerText(), /That is no sum/);
    assert.doesNotMatch(await failure.innerText(), /practi|JUDGES/);
  });

  await t.test("the page says until when secret cases are closed, and organisers read the judges' message", async () => {
    const { id } = shownAttempt();
    await organiser.get("/api/v1/contests", { json: { toml: contestToml({ id: "long", duration: "9h", tasks: [{ id: "sum" }] }) } });
    setClock(contestMinutes);
    await page.reload();
    await page.getByText(/secret cases stay closed while a contest uses this task: until .*2027/).waitFor();
    await page.getByTitle("Case 2: wrong answer").click();
    await page.getByText("This case is secret, so it has no transcript").waitFor();
    await page.getByText(/stay closed .* until .*2027/).waitFor();
    await button("Log out").click();
    await logIn(page, organiser);
    await page.visit(`attempts/${id}`);
    await page.getByText("For organisers only: JUDGES ONLY").waitFor();
  });
});
