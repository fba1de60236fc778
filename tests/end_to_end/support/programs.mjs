// Runs the built programs, from PARLEY_BIN or build/bin, as a user would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const bin = resolve(process.env.PARLEY_BIN ?? join(root, "build/bin"));

// The options of a test that cannot work under scripts/sanitize, for this reason.
export const notUnderSanitizer = (reason) => ({ skip: process.env.PARLEY_SANITIZER ? reason : false });

// The developer's own Parley settings must not reach a test.
const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("PARLEY_")),
);

// Nor may a test see or change the developer's logins.
const configFolder = mkdtempSync(join(tmpdir(), "parley-test-"));
process.on("exit", () => rmSync(configFolder, { recursive: true, force: true }));
cleanEnv.XDG_CONFIG_HOME = configFolder;

const cleanups = new WeakMap();

// Like t.after, but last in, first out: a server is stopped before its folder is removed.
export function defer(t, cleanup) {
  if (!cleanups.has(t)) {
    cleanups.set(t, []);
    t.after(async () => {
      const failures = [];
      for (const step of cleanups.get(t).reverse()) {
        await Promise.resolve().then(step).catch((failure) => failures.push(failure));
      }
      if (failures.length > 0) throw failures[0];
    });
  }
  cleanups.get(t).push(cleanup);
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "parley-test-"));
  defer(t, () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

// Starts a program. `output` grows as it prints; `ended` gives {status, signal, stdout, stderr}.
export function launch(program, args, { env, input, keepInput, ...options } = {}) {
  const child = spawn(program, args.map(String), { env: { ...cleanEnv, ...env }, ...options });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  }
  child.stdin.on("error", () => {}); // a program need not read its input
  if (!keepInput) child.stdin.end(input);
  const ended = once(child, "close").then(([status, signal]) => ({ status, signal, ...output }));
  return { child, output, ended };
}

// Runs a program to its end. Options: env (added), input, cwd, timeout.
export function run(program, args, options) {
  return launch(program, args, { timeout: 900_000, killSignal: "SIGKILL", ...options }).ended;
}

export const parley = (args, options) => run(join(bin, "parley"), args, options);
export const parleyServer = (args, options) => run(join(bin, "parley-server"), args, options);
