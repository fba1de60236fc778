// What is installed works by itself: the programs need no checkout, and the library can be linked.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { copyOfMachine } from "./support/machine.mjs";
import { bin, notUnderSanitizer, root, run, temporaryFolder } from "./support/programs.mjs";
import { listeningUrl, startServer } from "./support/server.mjs";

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
  assert(!existsSync(join(prefix, "lib/systemd")), "only the package has the service");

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

// No systemd runs here, so each unit's own command is started as its user, with the settings file.
async function assertServiceWorks(t, deb) {
  const { sh, start, reason } = await copyOfMachine(t);
  if (reason) return t.skip(reason);
  if ((await sh("getent passwd parley")).status === 0) return t.skip("this machine has had the service");
  const ending = (expected) => async (line, options) => {
    const { status, stdout, stderr } = await sh(line, options);
    assert.equal(status, expected, `${line}\n${stdout}${stderr}`);
    return stdout + stderr;
  };
  const [ok, refused] = [ending(0), ending(2)];
  const as = (user) => `setpriv --reuid ${user} --regid ${user} --clear-groups`;
  const [coach, sudo] = [`cd /home/coach; ${as("coach")} parley-server`, "cd /home/coach; parley-server"];
  const unit = (name) => {
    const text = readFileSync(join(root, "debian", name), "utf8");
    const value = (key) => new RegExp(`^${key}=[-+]?(.*)`, "m").exec(text)?.[1] ?? ":";
    return `set -a; . ${value("EnvironmentFile")}; ${value("ExecStartPre")}; exec ${as(value("User"))} ${value("ExecStart")}`;
  };

  await ok("cat > /tmp/parley.deb; dpkg --install /tmp/parley.deb", { input: readFileSync(deb) });
  assert.equal(await ok("cd /usr/lib/systemd/system; systemd-analyze verify parley.service parley-backup.*"), "");
  await ok(`useradd --user-group coach; mkdir -p /home/coach; cd /home/coach; echo Ana Kos > class.csv
    cp -r /usr/share/parley/examples/guess .; chown -R coach .; chmod -R go= .`);
  // Until somebody uses the service, all is as without it.
  assert.match(await ok(`${coach} users add old`), /made a new data folder, \/home\/coach\/parley-data/);
  await ok("cd /home/coach; mv parley-data before; test ! -e /var/lib/parley");

  assert.match(await ok(`${sudo} users import class.csv`), /made a new data folder, \/var\/lib\/parley/);
  assert.match(await listeningUrl(start(unit("parley.service"))), /127\.0\.0\.1:8080/);
  await ok(`${sudo} tasks add guess --publish --time-limit 1`);
  assert.match(await ok("parley tasks --server localhost"), /^guess /m);
  assert.match(await refused(`${coach} users import class.csv`), /run this with sudo/);
  await ok(`${coach} check /usr/share/parley/examples/contest.toml; test ! -e parley-data`);
  await ok("cd /home/coach; mv before parley-data");
  assert.match(await ok(`${coach} users list`), /^old [^]*using the data folder \.\/parley-data/m);
  assert.match(await ok(`${sudo} users list`), /^ana\.kos [^]*using the data folder \/var\/lib\/parley/m);

  const backup = (await ok(unit("parley-backup.service"))).trim();
  assert.match(await ok(`mv /var/lib/parley /var/lib/parley.old; cd /; parley-server restore ${backup}; parley-server tasks list`), /^guess /m);
  assert.equal(await ok("find /var/lib/parley* /var/backups/parley -not -user parley"), "");
  assert.equal(await ok("stat -c %a /var/lib/parley /var/backups/parley"), "700\n700\n");

  assert.match(await ok("echo BACKUPS_KEPT=3 >> /etc/parley/server.conf; dpkg --install /tmp/parley.deb; cat /etc/parley/server.conf"), /KEPT=3/);
  await ok(`dpkg --purge parley; test ! -e /etc/parley/server.conf; test -s ${backup}; dpkg --install /tmp/parley.deb`);
  assert.match(await ok(`cd /; ${as("parley")} parley-server users list`), /^ana\.kos /m);
}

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
  await t.test("its service has the coach's data, from installing to purging", (t) => assertServiceWorks(t, deb));
});
