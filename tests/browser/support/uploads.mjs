// The upload form of a task's page, and the attempt's page that follows it.
import { write } from "./editor.mjs";

export { sourceIn } from "./editor.mjs";

export const formOf = (page) => page.getByRole("region", { name: "Submit a solution" });

export async function paste(page, source, language = "C") {
  await formOf(page).getByLabel("Language").selectOption(language);
  await write(page, source);
}

// Gives the text of the result, once it has a score.
export async function result(page) {
  const card = page.getByRole("status", { name: "Result" }).filter({ hasText: /\d \/ \d/ });
  return (await card.innerText()).replace(/\s+/g, " ");
}

export function submit(page, button = "Submit for practice") {
  return page.getByRole("button", { name: button }).click();
}
