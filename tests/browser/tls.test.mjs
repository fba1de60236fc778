// A browser on another machine is sent to HTTPS, where the slips show the certificate's fingerprint.
import assert from "node:assert/strict";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { patienceMs } from "../end_to_end/support/checks.mjs";
import { classroomHost as host, fingerprintIn, inOwnNetwork } from "../end_to_end/support/network.mjs";
import { defer, parleyServer } from "../end_to_end/support/programs.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { checkLayout, executablePath, logIn } from "./support/browser.mjs";

inOwnNetwork(import.meta.url, () => {
  test("a coach who opens the plain address logs in over HTTPS, and prints slips for it", async (t) => {
    const server = await startServer(t, { host });
    const { stdout } = await parleyServer(["users", "add", "coach", "--organiser", "--data", server.data]);
    const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP *.* ~NOTFOUND, EXCLUDE " + host, "--no-proxy-server"] });
    defer(t, () => browser.close());
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    page.setDefaultTimeout(patienceMs);
    const secure = `https://${host}:${server.port}`;
    await page.goto(`${server.url}/#/login`);
    assert.equal(page.url(), `${secure}/#/login`);
    page.visit = (next) => page.goto(`${secure}/#/${next}`);
    await logIn(page, { username: "coach", password: stdout.trim().split(",").at(-1) });

    await page.visit("organise");
    await page.getByLabel("Paste the roster").fill("name\nAna Novak\n");
    await page.getByRole("button", { name: "Preview the accounts" }).click();
    await page.getByRole("button", { name: "Make accounts" }).click();
    await page.getByRole("link", { name: "Show the slips" }).click();
    const slip = page.getByRole("listitem").filter({ hasText: "Ana Novak" });
    await slip.getByText(fingerprintIn(server.printed)).waitFor();
    assert.equal(await slip.locator("dd").first().textContent(), secure);
    await checkLayout(page, "slips-with-fingerprint");
  });
});
