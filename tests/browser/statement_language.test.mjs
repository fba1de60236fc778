// A statement, and what the server says, in the reader's language.
import { test } from "node:test";

import { writePackage } from "../end_to_end/support/packages.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { illustratedPackage } from "../end_to_end/support/statements.mjs";
import { checkLayout, openPage } from "./support/browser.mjs";
import { said } from "./support/translations.mjs";

const inSlovene = (message, values) => said("sl", message).replace(/\{(\w+)\}/g, (_, name) => values[name]);

test("statements and the server's words follow the reader's language", async (t) => {
  const server = await startServer(t, { args: ["--task", writePackage(t, illustratedPackage(), "guess")] });
  const page = await openPage(t, server, "tasks/cards");
  const statement = page.locator("article.statement");
  const switchTo = (language) => page.getByRole("banner").getByRole("combobox").selectOption(language);
  const shows = (language, text) => statement.locator(`[lang="${language}"]`).getByText(text).first().waitFor();

  await t.test("a built-in statement follows the pages, unless she chooses another", async () => {
    await shows("en", "Two players perform a trick");
    await switchTo("sk");
    await shows("sk", "Dvaja hráči");
    await page.getByRole("heading", { name: "Trik s kartami", level: 1 }).waitFor();
    await checkLayout(page, "statement-slovak");
    await statement.getByRole("combobox").selectOption("en");
    await shows("en", "Two players perform a trick");
    await switchTo("sl");
    await shows("sl", "Dva igralca");
  });

  await t.test("a package's statement follows where it has that language, with its samples' headings", async () => {
    await page.visit("tasks/guess");
    await shows("sl", inSlovene("Sample interaction {n}", { n: 1 }));
    await switchTo("sk");
    await shows("en", "Sample interaction 1");
  });

  await t.test("a refusal and the built-in tasks' titles are translated", async () => {
    await switchTo("sl");
    await page.visit("attempts/none");
    await page.getByText(inSlovene("no attempt that you may see has this id")).waitFor();
    await page.visit("");
    await page.getByRole("link", { name: inSlovene("Dashed Line"), exact: true }).waitFor();
  });
});
