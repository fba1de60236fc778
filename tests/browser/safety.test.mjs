// Users' text stays text in the browser, and another site gains nothing from a user's login.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test } from "node:test";

import { contestPath, startContest } from "../end_to_end/support/contest.mjs";
import { listen } from "../end_to_end/support/proxy.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { checkLayout, host, isFirefox, logIn, openPage } from "./support/browser.mjs";
import { formOf, paste, result, submit } from "./support/uploads.mjs";

const markup = "<img id=planted src=x onerror=alert(1)>";

const statement = String.raw`# Title

${markup}

In a line: <script>alert(1)</script> &lt;b&gt; &le; **bold ${markup}**, and it costs $5 or $6.

[script](javascript:alert(1)) [data](data:text/html,x) [web](https://elsewhere.test/) ![far](https://elsewhere.test/a.png)

$\href{javascript:alert(1)}{x}$ $\htmlId{planted}{x}$ $\broken{${markup}$ and $a_1 * b_2 * c$

$$
\sum_{i=1}^{n} i
- 1
$$

| Left | Right |
| --- | --: |
| ${markup} | $x^2$ |
`;

test("markup stays text", async (t) => {
  const { server } = await startContest(t, { contest: { title: markup }, judges: 1 });
  const page = await openPage(t, server);
  const assertShown = async (place) => {
    await place.getByText(markup).first().waitFor();
    assert.equal(await page.locator("#planted").count(), 0);
  };
  await assertShown(page.getByRole("heading"));

  await t.test("in a statement", async () => {
    const task = await server.get("/api/v1/tasks/dashed-line");
    await page.route("**/api/v1/tasks/dashed-line", (route) => route.fulfill({ json: { ...task, statement } }));
    await page.visit("tasks/dashed-line");
    const article = page.getByRole("article");
    await assertShown(article.getByRole("cell"));
    await article.getByText(`<script>alert(1)</script> <b> ≤ bold ${markup}, and it costs $5 or $6.`).waitFor();
    await article.getByText(`$\\broken{${markup}$`).waitFor();
    assert.equal(await article.locator("script, img, b, em").count(), 0);
    const links = await article.locator("[href]").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    assert.deepEqual(links, ["https://elsewhere.test/", "https://elsewhere.test/a.png"]);
    assert.equal(await article.locator(".katex-display").count(), 1);
    await checkLayout(page, "statement-markup");
  });

  await t.test("in a name, source, and what the compiler and the program print", async () => {
    await paste(page, `#include <stdio.h>\n#warning ${markup}\nvoid dashedLine(int length) { puts("${markup}"); }`);
    await formOf(page).getByLabel("Your name").fill(markup);
    await submit(page);
    assert.match(await result(page), /wrong answer/);
    for (const name of ["The compiler's output", "Where points were first lost", "Source"]) {
      await assertShown(page.getByRole("region", { name }));
    }
    await assertShown(page.getByRole("definition"));
    await checkLayout(page, "attempt-markup");
  });
});

test("every response has a strict Content-Security-Policy", async (t) => {
  const server = await startServer(t);
  const files = [...(await server.request("/")).text.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, name]) => `/${name}`);
  assert.equal(files.length, 3);
  const requests = [...["/", ...files, "/api/v1/tasks", "/healthz", "/metrics", "/missing"].map((path) => [path]), ["/api/v1/login", { json: [] }]];
  for (const [path, options] of requests) {
    const { headers } = await server.request(path, options);
    const policy = Object.fromEntries(headers.get("content-security-policy").split("; ").map((rule) => rule.split(/ (.*)/)));
    for (const name of ["default-src", "base-uri", "form-action", "frame-ancestors"]) assert.equal(policy[name], "'none'", path);
    for (const sources of Object.values(policy)) assert.match(sources, /^'(none|self)'$/, path);
    assert.equal(headers.get("x-content-type-options"), "nosniff", path);
  }
});

test("another site's page cannot use a login, nor frame the site", async (t) => {
  const { server, organiser } = await startContest(t);
  const page = await openPage(t, server);
  await logIn(page, organiser);
  assert.deepEqual(await page.context().cookies(), []);
  const origin = new URL(page.url()).origin;
  const port = await listen(t, createServer((_, response) => response.setHeader("content-type", "text/html").end("<p>Another site")));

  // Another port of the same host would share its cookies.
  for (const name of ["elsewhere.test", host]) {
    const other = await page.context().newPage();
    await other.goto(`http://${name}:${port}/`);
    assert.equal(await other.evaluate(() => localStorage.length), 0);

    const acts = `${origin}${contestPath}/acts`;
    const answered = other.waitForResponse(acts);
    const body = JSON.stringify({ action: "announce", text: "planted" });
    await other.evaluate(([url, body]) => fetch(url, { method: "POST", mode: "no-cors", credentials: "include", body }).catch(() => {}), [acts, body]);
    assert.equal((await answered).status(), 401);
    const read = await other.evaluate((url) => fetch(url, { credentials: "include" }).then(() => "read", () => "refused"), acts);
    assert.equal(read, "refused");

    const reply = await other.evaluate(
      ([url, name]) =>
        new Promise((resolve, reject) => {
          const socket = new WebSocket(url);
          socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, name }));
          socket.onmessage = ({ data }) => resolve(JSON.parse(data));
          socket.onerror = reject;
        }),
      [`${origin.replace("http", "ws")}/ws`, organiser.username],
    );
    assert.equal(reply.code, "unauthorized");

    // A frame that was let in would ask for the page's scripts before it counts as loaded.
    const asked = [];
    other.on("request", (request) => request.url().startsWith(origin) && asked.push(new URL(request.url()).pathname));
    const refusal = isFirefox || other.waitForEvent("console", (message) => message.text().includes("frame-ancestors 'none'"));
    await other.evaluate((src) => new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"), { src, onload }))).then(() => {}), origin);
    await refusal;
    assert.deepEqual(asked, ["/"]);
    if (!isFirefox) assert.equal(await other.frameLocator("iframe").getByText("Log out").count(), 0);
  }
  assert.deepEqual(await organiser.messages(), []);
});
