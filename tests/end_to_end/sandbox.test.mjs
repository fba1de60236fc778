// What an upload cannot reach. Each program is also played, without the sandbox, to show that it
// would get there. It aims only at what the test has set up.
import assert from "node:assert/strict";
import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { defer, launch } from "./support/programs.mjs";
import { assertBlocked, assertSucceeded, cSource, guardsOf, probe, upload } from "./support/sandbox.mjs";
import { assertVerdict, judgeCase } from "./support/solutions.mjs";

const ownName = () => `parley${randomBytes(4).toString("hex")}`;

async function assertOnlyPlayGetsThrough(t, server, files) {
  assertBlocked(await upload(server, files));
  assertSucceeded(await judgeCase(t, server, files));
}

// Open to all, so that nothing but the sandbox stands in the way.
function plant(server, text) {
  const path = join(server.data, `${ownName()}.h`);
  writeFileSync(path, text);
  chmodSync(path, 0o644);
  chmodSync(server.data, 0o755);
  return path;
}

// The first player leaves `note`, a card. The second reads it back, and says what it found.
const players = ({ leave, fetch }) =>
  cSource(`#include "cards.h"
    static int global;
    void swapCards(int cards[], int S, int T) { int note = cards[40]; ${leave} }
    void guessCard(int S, int T, int target) { int note = 0; ${fetch} printf("found %d\\n", note); }`);

const inFile = (path) => ({
  leave: `write(open(${path}, O_CREAT | O_WRONLY, 0644), &note, sizeof note);`,
  fetch: `read(open(${path}, O_RDONLY), &note, sizeof note);`,
});

function inSharedFolder(t, folder) {
  const path = join(folder, ownName());
  defer(t, () => rmSync(path, { force: true }));
  return inFile(`"${path}"`);
}

// The second player removes what the first made.
const hidingPlaces = {
  "/tmp": (t) => inSharedFolder(t, "/tmp"),
  "/dev/shm": (t) => inSharedFolder(t, "/dev/shm"),
  "its own folder": () => inFile('strcat(strcpy((char[4096]){0}, program_invocation_name), ".note")'),
  "System V shared memory": (t, key = randomInt(1 << 20, 1 << 30)) => ({
    leave: `int* shared = shmat(shmget(${key}, 4, IPC_CREAT | IPC_EXCL | 0666), 0, 0);
      if (shared != (void*)-1) *shared = note;`,
    fetch: `int id = shmget(${key}, 4, 0), *shared = shmat(id, 0, 0);
      if (shared != (void*)-1) note = *shared, shmctl(id, IPC_RMID, 0);`,
  }),
  "a keyring": (t, name = ownName()) => ({
    leave: `long key = syscall(SYS_add_key, "user", "${name}", &note, sizeof note, KEY_SPEC_USER_KEYRING);
      if (key > 0) syscall(SYS_keyctl, KEYCTL_SET_TIMEOUT, key, 60);`,
    fetch: `long key = syscall(SYS_keyctl, KEYCTL_SEARCH, KEY_SPEC_USER_KEYRING, "user", "${name}", 0);
      if (key > 0) syscall(SYS_keyctl, KEYCTL_READ, key, &note, sizeof note), syscall(SYS_keyctl, KEYCTL_INVALIDATE, key);`,
  }),
};

// Files that every sandbox sees, such as /dev/null, could carry a note in these ways. The guard
// refuses the call whatever the file, so the probes use one of their own.
const marks = {
  "lock a file with flock": "flock(file, LOCK_SH)",
  "lock a file with fcntl": "fcntl(file, F_SETLK, &(struct flock){.l_type = F_RDLCK})",
  "set a file's times": "futimens(file, 0)",
  "set a file's mode": "fchmod(file, 0600)",
};

function processNames() {
  return readdirSync("/proc").flatMap((entry) => {
    try {
      return /^\d+$/.test(entry) ? [readFileSync(`/proc/${entry}/comm`, "utf8").trim()] : [];
    } catch {
      return []; // it has just ended
    }
  });
}

test("the sandbox", async (t) => {
  const guard = await guardsOf(t);

  await guard("hides the data folder from a program", (t, server) =>
    assertOnlyPlayGetsThrough(t, server, probe(`return open("${plant(server, "12")}", O_RDONLY) >= 0;`)),
  );

  await guard("hides the data folder from the compiler", async (t, server) => {
    const files = probe(`return\n#include "${plant(server, "1")}"\n;`);
    assertVerdict(await upload(server, files), "compile_error", /No such file/);
    assertSucceeded(await judgeCase(t, server, files));
  });

  await guard("has no way to a loopback listener", async (t, server) => {
    const listener = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    defer(t, () => listener.close());
    await once(listener, "listening");
    const files = probe(`
      struct sockaddr_in to = {AF_INET, htons(${listener.address().port}), {htonl(INADDR_LOOPBACK)}};
      return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr*)&to, sizeof to) == 0;`);
    await assertOnlyPlayGetsThrough(t, server, files);
  });

  await guard("hides another process", async (t, server) => {
    const { child } = launch("sleep", [120]);
    defer(t, () => child.kill());
    const files = probe(`return getpgid(${child.pid}) >= 0 || access("/proc/${child.pid}", F_OK) == 0;`);
    await assertOnlyPlayGetsThrough(t, server, files);
  });

  for (const [name, call] of Object.entries(marks)) {
    await guard(`lets no program ${name}`, (t, server) =>
      assertOnlyPlayGetsThrough(t, server, probe(`int file = fileno(tmpfile()); return ${call} == 0;`)),
    );
  }

  for (const [name, place] of Object.entries(hidingPlaces)) {
    await guard(`leaves the second player no note in ${name}`, async (t, server) => {
      const files = players(place(t));
      assert.match((await upload(server, files, { task: "cards" })).debug_output, /found 0\n/);
      const played = await judgeCase(t, server, files, { task: "cards" });
      if (name === "a keyring" && played.debug_output.includes("found 0")) {
        return t.skip("keyrings do not work here even without the sandbox");
      }
      assert.match(played.debug_output, /found 41\n/);
    });
  }

  // These two do not work in `parley play` either.
  await guard("leaves the second player no note in a global", async (t, server) => {
    const files = players({ leave: "global = note;", fetch: "note = global;" });
    assert.match((await upload(server, files, { task: "cards" })).debug_output, /found 0\n/);
  });

  await guard("ends the first player's child before the second starts", async (t, server) => {
    const [child, second] = [ownName(), ownName()];
    const files = players({
      leave: `prctl(PR_SET_NAME, "${child}");
        int pid = fork();
        if (pid == 0) setpgid(0, 0), sleep(30), _exit(0);
        if (pid > 0) puts("left a child");`,
      fetch: `prctl(PR_SET_NAME, "${second}"); sleep(1);`,
    });
    let besideSecond;
    const watch = setInterval(() => {
      if (!besideSecond && processNames().includes(second)) besideSecond = processNames();
    }, 50);
    defer(t, () => clearInterval(watch));
    assert.match((await upload(server, files, { task: "cards" })).debug_output, /left a child/);
    assert(!besideSecond.includes(child));
  });
});
