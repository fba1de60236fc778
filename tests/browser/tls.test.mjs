// A browser on another machine is sent to HTTPS, where the slips show the certificate's fingerprint.
import assert from "node:assert/strict";
import { test } from "node:test";

import { classroomHost as host, fingerprintIn, inOwnNetwork } from "../end_to_end/support/network.mjs";
import { parleyServer } from "../end_to_end/support/programs.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

inOwnNetwork(import.meta.url, () => {
  test("a coach who opens the plain address logs in over HTTPS, and prints slips for it", async (t) => {
    const server = await startServer(t, { host, tls: false });
    const { stdout } = await parleyServer(["users", "add", "coach", "--organiser", "--data", server.data]);
    const secure = `https://${host}:${server.port}`;
    const page = await openPage(t, { origin: secure });
    const first = await page.context().newPage();
    await first.goto(`${server.url}/#/login`);
    assert.equal(first.url(), `${secure}/#/login`);
    await first.close();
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
