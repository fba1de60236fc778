// The upload form of a task's page, and the attempt's page that follows it.

export const formOf = (page) => page.getByRole("region", { name: "Submit a solution" });

export async function paste(page, source) {
  await formOf(page).getByLabel("Language").selectOption("C");
  await formOf(page).getByLabel("Source").fill(source);
}

// Gives the text of the result, once it has a score.
export async function result(page) {
  const card = page.getByRole("status", { name: "Result" }).filter({ hasText: /\d \/ \d/ });
  return (await card.innerText()).replace(/\s+/g, " ");
}

export function submit(page, button = "Submit for practice") {
  return page.getByRole("button", { name: button }).click();
}
