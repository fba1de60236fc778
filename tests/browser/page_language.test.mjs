// The language of the pages and of the slips, and the parts of the client that load when needed.
import assert from "node:assert/strict";
import { createServer, request } from "node:http";
import { test } from "node:test";

import { startContest } from "../end_to_end/support/contest.mjs";
import { listen } from "../end_to_end/support/proxy.mjs";
import { checkLayout, host, logIn, openPage } from "./support/browser.mjs";
import { reloadPreferring, said } from "./support/translations.mjs";

const switchOf = (page) => page.getByRole("banner").getByRole("combobox");
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const langOf = (page) => page.locator("html").getAttribute("lang");

// The lazy parts' names, without their hashes.
function watchParts(page) {
  const parts = new Set();
  page.on("request", (sent) => parts.add(/\/(?!main-|chunk-)([\w-]+)-\w+\.js$/.exec(sent.url())?.[1]));
  return () => [...parts].filter(Boolean).sort();
}

test("the pages speak the browser's language until another is chosen", async (t) => {
  const { server, organiser } = await startContest(t, { minute: 1 });
  const page = await openPage(t, server, "login");
  await heading(page, "Log in");
  const fetched = watchParts(page);

  await t.test("English fetches no catalogue, and stands in for a language that has none", async () => {
    await reloadPreferring(page, ["is-IS"]);
    await heading(page, "Log in");
    assert.deepEqual([await langOf(page), fetched()], ["en", []]);
  });

  await t.test("the first of the browser's languages that has a catalogue is used, for dates too", async () => {
    await reloadPreferring(page, ["is", "sk-SK", "en"]);
    await heading(page, said("sk", "Log in"));
    await page.visit("");
    await page.getByText(/2[67]\. ?3\. 2027/).waitFor();
    assert.deepEqual([await langOf(page), fetched()], ["sk", ["sk"]]);
    await checkLayout(page, "home-slovak");
  });

  await t.test("the switch keeps what is typed, reaches other tabs, and outlasts a reload", async () => {
    const other = await page.openTab("login");
    await page.visit("login");
    await page.getByLabel(said("sk", "Username")).fill("žiga");
    await switchOf(page).selectOption({ label: "Slovenščina" });
    await heading(page, said("sl", "Log in"));
    assert.equal(await page.getByLabel(said("sl", "Username")).inputValue(), "žiga");
    await heading(other, said("sl", "Log in"));
    await other.close();
    await page.reload();
    await heading(page, said("sl", "Log in"));
    assert.deepEqual([await langOf(page), await switchOf(page).inputValue()], ["sl", "sl"]);
  });

  await t.test("a coach who reads English prints slips in her students' language", async () => {
    await switchOf(page).selectOption("en");
    await logIn(page, organiser);
    await page.visit("organise");
    await page.getByLabel("Paste the roster").fill("Name\nÉva Žužek\n");
    await page.getByRole("button", { name: "Preview the accounts" }).click();
    await page.getByRole("button", { name: "Make accounts" }).click();
    await page.getByRole("link", { name: "Show the slips" }).click();
    await page.getByLabel("Language of the slips").selectOption("sk");
    const slip = page.locator("li[lang=sk]").filter({ hasText: "Éva Žužek" });
    await slip.waitFor();
    assert.deepEqual(await slip.locator("dt").allTextContents(), ["Address", "Username", "Password"].map((word) => said("sk", word)));
    assert.equal(await langOf(page), "en");
    await checkLayout(page, "slips-slovak");
  });
});

test("a part loads behind a path prefix, and one that is gone asks for a reload", async (t) => {
  const { server } = await startContest(t, { tls: false });
  let isUpgraded = false;
  const proxy = createServer((asked, answer) => {
    const path = /^\/judge(\/.*)/.exec(asked.url)?.[1];
    if (!path || (isUpgraded && path.endsWith(".js"))) return answer.writeHead(404, { "content-type": path ? "text/javascript" : "text/html" }).end("Not here");
    const { method, headers } = asked;
    const onward = request({ host: "127.0.0.1", port: server.port, path, method, headers }, (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers)));
    asked.pipe(onward.on("error", () => answer.destroy()));
  });
  const origin = `http://${host}:${await listen(t, proxy)}`;
  const page = await openPage(t, { origin });
  await page.goto(`${origin}/judge/`);
  await heading(page, "Practice");
  const notice = page.getByRole("alert").filter({ hasText: "A part of this page could not be loaded" });

  isUpgraded = true;
  await switchOf(page).selectOption("sl");
  await notice.waitFor();
  assert.equal(await langOf(page), "en");
  await page.goto(`${origin}/judge/#/tasks/triangulation`);
  await page.getByRole("article").getByRole("button", { name: "Reload the page" }).waitFor();

  isUpgraded = false;
  await page.getByRole("article").getByRole("button", { name: "Reload the page" }).click();
  await page.locator(".katex").first().waitFor();
  assert.deepEqual([await langOf(page), await page.getByRole("alert").count()], ["sl", 0]);
});
