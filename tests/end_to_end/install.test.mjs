// What is installed works by itself: the programs need no checkout, and the library can be linked.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { bin, notUnderSanitizer, root, run, temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";

const build = dirname(bin);
const packaging = notUnderSanitizer("a sanitized build is not for packaging: its libraries need the sanitizer to link");

async function succeed(program, args, options) {
  const { status, stdout, stderr } = await run(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

async function assertProgramsWork(t, prefix) {
  const server = await startServer(t, { program: join(prefix, "bin/parley-server") });
  assert.match((await server.get("/api/v1/tasks/cards")).statement, /swapCards/);
  const page = await server.request("/");
  assert.equal(page.status, 200, page.text);
  const script = await server.request(`/${/<script[^>]* src="([^"]+)"/.exec(page.text)[1]}`);
  assert.match(script.headers.get("content-type"), /javascript/);
  const play = ["play", "triangulation", "--reference", "--server", server.url, "--json"];
  const report = await succeed(join(prefix, "bin/parley"), play, { cwd: prefix });
  assert.equal(JSON.parse(report).score, 100);
  assert(existsSync(join(prefix, "share/parley/schema.json")));
  return server;
}

test("cmake --install gives the programs, and a library that another project links", packaging, async (t) => {
  const prefix = temporaryFolder(t);
  await succeed("cmake", ["--install", build, "--prefix", prefix]);
  const server = await assertProgramsWork(t, prefix);
  assert(!existsSync(join(prefix, "include/parley/client/sdk/detail")));

  const project = temporaryFolder(t);
  cpSync(join(root, "client/sdk/example"), project, { recursive: true });
  const configure = ["-S", ".", "-B", "out", "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${prefix}`];
  const output = join(project, "bin");
  await succeed("cmake", [...configure, `-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=${output}`], {
    cwd: project,
  });
  await succeed("cmake", ["--build", "out"], { cwd: project });
  const before = (await server.results()).length;
  await succeed(join(output, readdirSync(output)[0]), [server.url]);
  assert((await server.results()).length > before, "the example played no session");
});

test("the Debian package holds working programs and names their libraries", packaging, async (t) => {
  const folder = temporaryFolder(t);
  await succeed("cpack", ["--config", join(build, "CPackConfig.cmake"), "-B", folder]);
  const deb = join(folder, readdirSync(folder).find((name) => name.endsWith(".deb")));
  assert.match(await succeed("dpkg-deb", ["--field", deb, "Depends"]), /libsqlite3-0/);
  assert.match(await succeed("dpkg-deb", ["--field", deb, "Recommends"]), /bubblewrap/);
  assert.match(await succeed("dpkg-deb", ["--field", deb, "Suggests"]), /fp-compiler, fp-units-fcl, pypy3/);
  await succeed("dpkg-deb", ["--extract", deb, join(folder, "unpacked")]);
  await assertProgramsWork(t, join(folder, "unpacked/usr"));
  assert(existsSync(join(folder, "unpacked/usr/include/parley/protocol/verdict.hpp")));
});
