// The parts of a game that is played by hand.
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const shows = (page, label, value) => page.getByLabel(label).getByText(value, { exact: true }).waitFor();
export const endsAs = (page, verdict) => page.getByRole("region", { name: "Result" }).getByText(verdict).first().waitFor();
export const card = (page, position) => page.getByRole("button", { name: `Position ${position}:` });

export async function pickVertices(page, vertices) {
  for (const vertex of vertices) await button(page, `Vertex ${vertex}`).click();
}
