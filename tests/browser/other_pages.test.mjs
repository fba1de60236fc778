// The layout and accessibility of pages that other tests only pass through.
import { test } from "node:test";

import { startSmallSeason } from "../end_to_end/support/season.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

test("the pages off the main paths fit a phone, and are accessible", async (t) => {
  const { server, organiser } = await startSmallSeason(t);
  const page = await openPage(t, server);
  const check = async (name, address, content) => {
    await page.visit(address);
    await content.first().waitFor();
    await checkLayout(page, name);
  };
  await check("no-such-page", "nowhere", page.getByText("There is no such page"));
  await check("login", "login", page.getByLabel("Password"));
  await logIn(page, organiser);
  await check("season-full", "seasons/2026-27/full", page.getByRole("link", { name: "Bor Zupan" }));
  await check("season-student-full", "seasons/2026-27/students/ana/full", page.getByRole("img", { name: "Points in each contest" }));
  await check("copy-contest", "organise/friday/copy/week", page.getByLabel("Short name"));
});
