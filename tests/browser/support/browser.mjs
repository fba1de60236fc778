// A real browser on a real server; engines.mjs says which. An error in the page, a breach of its
// Content-Security-Policy, an alert or a request to another host fails the test.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";

import { eventually, patienceMs } from "../../end_to_end/support/checks.mjs";
import { defer, temporaryFolder } from "../../end_to_end/support/programs.mjs";
import { accessibilityFaults } from "./accessibility.mjs";
import { hosts, isFirefox, launch, scheme } from "./engines.mjs";

export { isFirefox, notInFirefox } from "./engines.mjs";

export const host = hosts.own;

// Where the browser finds `server`, which needs only a `port`, or else an `origin`.
export const originOf = (server) => server.origin ?? `${scheme}://${host}:${server.port}`;

const browsers = new WeakMap();
// By profile, what will fail the test at its end.
const faultsOf = new WeakMap();

async function browserOf(t) {
  if (!browsers.has(t)) {
    const downloadsPath = temporaryFolder(t);
    const launched = launch({ downloadsPath, timeout: patienceMs }).then((browser) => Object.assign(browser, { downloadsPath }));
    browsers.set(t, launched);
    defer(t, async () => (await launched).close());
  }
  return browsers.get(t);
}

function logFaults() {
  if (window !== top) return;
  const log = (what) => console.error(`A fault in the page: ${what}\n${what?.stack ?? ""}`);
  addEventListener("error", (event) => log(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => log(event.reason));
  addEventListener("securitypolicyviolation", (event) => log(`${event.blockedURI} breaches ${event.violatedDirective}`));
}

async function openTabIn(context, origin, address) {
  const page = await context.newPage();
  const faults = faultsOf.get(context);
  // Firefox tells its driver of no breach, and of its PDF viewer's errors as if they were the page's.
  if (isFirefox) await page.addInitScript(logFaults);
  else page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (/Content Security Policy|^A fault in the page/.test(message.text())) faults.push(message.text());
  });
  page.on("dialog", (dialog) => {
    if (dialog.type() === "alert") faults.push(`an alert: ${dialog.message()}`);
    return dialog.accept();
  });
  page.on("request", (request) => {
    const url = new URL(request.url());
    // The browser's PDF viewer is made of files within the browser.
    const isBrowsersOwn = ["chrome:", "chrome-extension:", "resource:"].includes(url.protocol);
    if (url.origin !== origin && !isBrowsersOwn) faults.push(`a request to ${request.url()}`);
  });
  page.visit = (next) => page.goto(`${origin}/#/${next}`);
  page.openTab = (next = "") => openTabIn(context, origin, next);
  await page.visit(address);
  return page;
}

// A page in a profile of its own, at `address` after the "#/". Options are those of Playwright's
// newContext. page.visit(address) goes to another page, and page.openTab(address) gives a second tab.
export async function openPage(t, server, address = "", options = {}) {
  const origin = originOf(server);
  const defaults = { viewport: { width: 1200, height: 800 }, ignoreHTTPSErrors: origin.startsWith("https:") };
  const context = await (await browserOf(t)).newContext({ ...defaults, ...options });
  context.setDefaultTimeout(patienceMs);
  const faults = [];
  faultsOf.set(context, faults);
  defer(t, () => assert(faults.length === 0, faults.join("\n")));
  return openTabIn(context, origin, address);
}

export async function logIn(page, { username, password }) {
  await page.visit("login");
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Log out" }).waitFor();
}

// The page must fit a phone without scrolling sideways, and axe must find nothing serious in it, wide
// and light or narrow and dark. If SCREENSHOTS names a folder, pictures of both are saved there.
// Firefox cannot be turned dark by its driver, so axe is left to Chromium.
export async function checkLayout(page, name) {
  const folder = process.env.SCREENSHOTS;
  const inspect = async (kind) => {
    if (!isFirefox) faultsOf.get(page.context()).push(...(await accessibilityFaults(page)).map((fault) => `${name}-${kind}: ${fault}`));
    if (!folder) return;
    mkdirSync(folder, { recursive: true });
    await page.screenshot({ path: join(folder, `${name}-${kind}.png`), fullPage: true });
  };
  const size = page.viewportSize();
  await inspect("wide");
  await page.setViewportSize({ width: 375, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  await inspect("phone");
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert(width <= 375, `${name} is ${width} px wide on a phone`);
  await page.setViewportSize(size);
  await page.emulateMedia({ colorScheme: "light" });
}

// Prints the page on A4 with margins of 1 cm, to a PDF file.
export function printOnA4(page, path) {
  // Playwright hands Firefox a number of inches where it takes centimetres.
  const [width, height, edge] = [21, 29.7, 1].map((length) => `${length}${isFirefox ? "in" : "cm"}`);
  return page.pdf({ path, width, height, margin: { top: edge, right: edge, bottom: edge, left: edge } });
}

// Firefox's driver tells of no download that a page's script starts, so the folder is watched. The
// file is moved aside, or the next one of its name would be given another.
async function savedByFirefox(folder) {
  const name = await eventually(() => {
    const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile()).map((entry) => entry.name);
    const isWhole = files.length === 1 && !files[0].endsWith(".part") && statSync(join(folder, files[0]), { throwIfNoEntry: false })?.size > 0;
    return isWhole && files[0];
  }, "a download");
  const path = join(mkdtempSync(join(folder, "saved-")), name);
  renameSync(join(folder, name), path);
  return { name, path };
}

// Clicks, and gives the name of the file that the browser saves, and where it is.
export async function download(page, locator) {
  if (isFirefox) return locator.click().then(() => savedByFirefox(page.context().browser().downloadsPath));
  const [file] = await Promise.all([page.waitForEvent("download"), locator.click()]);
  return { name: file.suggestedFilename(), path: await file.path() };
}
