// A contestant's working folder, with a home and a folder for temporary files of its own.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, readlinkSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { bin, defer, launch, parley, run, temporaryFolder } from "./programs.mjs";

export class Desk {
  #test;

  // `files` maps names to contents.
  constructor(t, files = {}) {
    this.#test = t;
    this.folder = temporaryFolder(t);
    this.scratch = temporaryFolder(t);
    this.env = { HOME: temporaryFolder(t), XDG_CACHE_HOME: "", XDG_CONFIG_HOME: "", TMPDIR: this.scratch };
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  parley(args, options) {
    return parley(args, { cwd: this.folder, env: this.env, ...options });
  }

  // The one object that a command prints with --json, which must exit with `expectedStatus`.
  async json([command, ...args], expectedStatus, options) {
    const { status, stdout, stderr } = await this.parley([command, "--json", ...args], options);
    assert.equal(status, expectedStatus, stderr + stdout);
    return JSON.parse(stdout);
  }

  // As a Person of contest.mjs. Gives this desk.
  async logIn({ server, username, password }) {
    await this.json(["login", username, "--server", server.url], 0, { input: `${password}\n` });
    return this;
  }

  // In a process group of its own, as a terminal would start it.
  launch(args) {
    const options = { cwd: this.folder, env: this.env, detached: true };
    const client = launch(join(bin, "parley"), args, options);
    defer(this.#test, () => client.child.kill("SIGKILL"));
    return client;
  }

  paste(command) {
    return run("bash", ["-c", command], { cwd: this.folder, env: this.env });
  }

  // The ids of the living processes that were started from this desk, known by their folder.
  processes() {
    return readdirSync("/proc").filter((id) => {
      try {
        return /^\d+$/.test(id) && readlinkSync(`/proc/${id}/cwd`) === realpathSync(this.folder);
      } catch {
        return false; // it has ended, or is someone else's
      }
    });
  }
}

// The text under a heading of a diagnosis, without its indent.
export function section(text, heading) {
  const found = new RegExp(`^${heading}.*:\\n((?: {2}.*\\n)+)`, "m").exec(text);
  assert(found, `no section "${heading}" in:\n${text}`);
  return found[1].replaceAll(/^ {2}/gm, "").trimEnd();
}

export const heptagon = '{"n":7,"diagonals":[[0,5],[1,5],[1,4],[2,4]]}';

// Wins dashed-line over the line protocol.
export const dashes = `read -r _ length
while [ "$length" -gt 10 ]; do
  printf 'forward 4\\npenUp\\nforward 6\\npenDown\\n'
  length=$((length - 10))
done
[ "$length" -eq 0 ] || echo forward $((length - 1))
`;
