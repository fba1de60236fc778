// What an upload cannot reach. Each program is also played, without the sandbox, to show that it
// would get there. It aims only at what the test has set up.
import assert from "node:assert/strict";
import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { chmodSync, chownSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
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
  chownSync(path, statSync(server.data).uid, statSync(server.data).gid);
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
  "the name of a file": (t, name = ownName()) => {
    defer(t, () => rmSync(`/tmp/${name}41`, { force: true, recursive: true }));
    return {
      leave: `char path[99]; sprintf(path, "/tmp/${name}%d", note); mkdir(path, 0755);`,
      fetch: `for (int i = 1; i <= 52; i++) { char path[99]; sprintf(path, "/tmp/${name}%d", i); if (!access(path, F_OK)) note = i; }`,
    };
  },
  "the length of its source": () => {
    const source = 'strcat(dirname(strcpy((char[4096]){0}, program_invocation_name)), "/a.c")';
    return {
      leave: `if (truncate(${source}, note)) for (int mode = 0; mode < 4; mode++) open(${source}, mode | O_TRUNC);`,
      fetch: `struct stat s; if (!stat(${source}, &s) && s.st_size <= 52) note = s.st_size ?: 41;`,
    };
  },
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

const flip = `void* flip(void* words) {
  char** given = words;
  for (int turn = 0;; turn ^= 1) strcpy(given[0], given[1 + turn]), usleep(1);
}`;

// Each is true if it has learnt of the file at `path`, or has changed it.
const reaches = (path) => ({
  "sees a file outside": `struct stat s; struct statx x;
    return !stat(${path}, &s) || !lstat(${path}, &s) || !statx(AT_FDCWD, ${path}, 0, 0, &x) || !access(${path}, F_OK)
      || !fstatat(open("/usr", O_PATH), ".." ${path}, &s, AT_EMPTY_PATH) || open(${path}, O_PATH) >= 0 || errno != ENOENT;`,
  "sees a file outside through a link": `struct stat s; char link[99];
    sprintf(link, "/tmp/parley-link-%d", getpid());
    int sees = symlink(${path}, link) || !stat(link, &s) || open(link, O_RDONLY) >= 0;
    return unlink(link) || sees;`,
  "truncates a file outside": `int done = !truncate(${path}, 1);
    for (int mode = 0; mode < 4; mode++) done |= open(${path}, mode | O_TRUNC) >= 0;
    return done;`,
  // The second thread turns a path that may be used into one that may not, and back.
  "reaches a file outside by changing a path under way": `static char name[999], *words[] = {name, "/dev/null", ${path}};
    pthread_create(&(pthread_t){0}, 0, flip, words);
    for (int i = 0; i < 1000; i++) {
      struct stat s;
      int file = open(name, i % 3 == 0 ? O_PATH : i % 3 == 1 ? O_RDONLY : O_RDONLY | O_TRUNC);
      if ((!fstat(file, &s) && S_ISREG(s.st_mode)) || (!stat(name, &s) && S_ISREG(s.st_mode))) return 1;
      close(file), usleep(1);
    }
    return 0;`,
});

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

  for (const name of Object.keys(reaches())) {
    await guard(`has no program that ${name}`, async (t, server) => {
      const path = plant(server, "12");
      const files = probe(reaches(`"${path}"`)[name], flip);
      assertBlocked(await upload(server, files));
      assert.equal(readFileSync(path, "utf8"), "12");
      assertSucceeded(await judgeCase(t, server, files));
    });
  }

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

  await guard("has no way to a socket with a name", async (t, server) => {
    const name = ownName();
    const listen = `import socket, time\ns = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)\ns.bind("\\0${name}")\nprint(1, flush=True)\ntime.sleep(120)`;
    const { child, output } = launch("python3", ["-c", listen]);
    defer(t, () => child.kill());
    await eventually(() => output.stdout, "the socket to be bound");
    const files = probe(`int pair[2]; struct sockaddr_un to = {AF_UNIX, "\\0" "${name}"};
      return !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && sendto(pair[0], "x", 1, 0, (void*)&to, ${3 + name.length}) == 1;`);
    await assertOnlyPlayGetsThrough(t, server, files);
  });

  // SIGCONT does nothing to a server that runs.
  await guard("lets no program signal its server, or ask about it", (t, server) => {
    const files = probe(`clockid_t clock; cpu_set_t cores; int pid = ${server.pid};
      return !kill(pid, SIGCONT) || !syscall(SYS_tkill, pid, SIGCONT) || !tgkill(pid, pid, SIGCONT) || !sigqueue(pid, SIGCONT, (union sigval){})
        || !clock_getcpuclockid(pid, &clock) || !sched_getaffinity(pid, sizeof cores, &cores) || getsid(pid) >= 0
        || (errno = 0, getpriority(PRIO_PROCESS, pid), !errno);`);
    return assertOnlyPlayGetsThrough(t, server, files);
  });

  // The thread that calls exec takes the id of the leader, whose end the keeper is still dealing with.
  await guard("lets no call through while a program's leader ends and another thread calls exec", async (t, server) => {
    if (process.arch !== "x64") return t.skip("the probe is machine code");
    const files = probe(
      `// exit(getpgid(PID) < 0), with no loader to make a call first
      struct { Elf64_Ehdr head; Elf64_Phdr part; unsigned char code[32]; } image = {
        {"\\177ELF\\2\\1\\1", ET_EXEC, EM_X86_64, 1, 0x400078, 64, 0, 0, 64, 56, 1}, {PT_LOAD, 5, 0, 0x400000, 0x400000, 152, 152, 4096},
        {0xbf, 0, 0, 0, 0, 0xb8, 121, 0, 0, 0, 0x0f, 5, 0x89, 0xc7, 0xc1, 0xef, 31, 0xb8, 231, 0, 0, 0, 0x0f, 5}};
      memcpy(image.code + 1, &(int){${server.pid}}, 4);
      int file = creat("x", 0755), refused = 0;
      write(file, &image, sizeof image), close(file);
      for (int i = 0; i < 300; i++) { char name[9]; sprintf(name, "%d", i); link("x", name); }
      memset(word, 'a', sizeof word - 1);
      for (int i = 0; i < 15; i++) words[i] = word;
      for (int i = 0, status; i < 40; i++) {
        if (fork() == 0) pthread_create(&(pthread_t){0}, 0, become, 0), usleep(200 + 20 * i), syscall(SYS_exit, 7);
        if (wait(&status) > 0 && status == 0) return 1;
        refused += status == 1 << 8;
      }
      return refused == 0;`,
      `#include <elf.h>\nstatic char word[100000], *words[16]; static void* become(void* _) { execv("x", words); _exit(9); }`,
    );
    assertBlocked(await upload(server, files));
  });

  await guard("lets no program signal or join a group that is not its own", async (t, server) => {
    const group = Number(readFileSync(`/proc/${server.pid}/stat`, "utf8").split(") ")[1].split(" ")[2]);
    if (group <= 2) return t.skip("that number has a meaning within a namespace");
    await assertOnlyPlayGetsThrough(t, server, probe(`return !kill(-${group}, 0) || !setpgid(0, ${group});`));
  });

  await guard("leaves the second player no note in the time when a file was read", async (t, server) => {
    const files = players({
      leave: `struct timespec now; usleep(50000); clock_gettime(CLOCK_REALTIME_COARSE, &now);
        if (read(open("/program/unread.h", O_RDONLY), &note, 1) == 1) printf("read it after %ld.%09ld\\n", now.tv_sec, now.tv_nsec);`,
      fetch: `struct stat s[2];
        if (stat("/program/unread.h", s) || syscall(SYS_fstat, open("/program/unread.h", O_RDONLY), s + 1)) note = -1;
        for (int i = 0; i < 2; i++) printf("read at %ld.%09ld\\n", s[i].st_atim.tv_sec, s[i].st_atim.tv_nsec);`,
    });
    const output = (await upload(server, { ...files, "unread.h": "// The compiler has no use for this." }, { task: "cards" })).debug_output;
    assert.match(output, /read it after[^]*found 0\n/);
    const [before, ...shown] = output.match(/\d+\.\d{9}/g).map(Number);
    assert(shown.length === 2 && shown.every((time) => time < before), output);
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
  await guard("leaves the second player no note in its standard input's flags, or its own peak memory", async (t, server) => {
    const files = players({
      leave: `fcntl(0, F_SETFL, O_APPEND | O_NONBLOCK); for (int i = 0; i < 90; i++) mkdir("a", 0700), chdir("a");`,
      fetch: `struct rusage own; getrusage(RUSAGE_SELF, &own); printf("%ld KiB\\n", own.ru_maxrss);
        note = fcntl(0, F_GETFL) & (O_APPEND | O_NONBLOCK);`,
    });
    const peakAfter = async (source) => {
      const output = (await upload(server, source, { task: "cards" })).debug_output;
      assert.match(output, /found 0\n/);
      return Number(/(\d+) KiB/.exec(output)[1]);
    };
    const usual = await peakAfter({ "a.c": files["a.c"].replace("i < 90", "i < 0") });
    assert((await peakAfter(files)) < usual + 500);
  });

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
