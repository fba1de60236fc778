// The sandbox's limits hold, what lies within them works, and its measurements are true.
import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { run } from "./support/programs.mjs";
import { assertBlocked, assertSucceeded, guardsOf, probe, upload } from "./support/sandbox.mjs";
import { assertVerdict, judgeCase } from "./support/solutions.mjs";

const python = (body) => ({ "a.py": `def solve(n):\n${body.replace(/^ {4}/gm, "  ")}\n  return 12\n` });
const java = (body) => ({ "A.java": `class A { static int solve(int n) throws RuntimeException { ${body} return 12; } }` });

const take = (mib) => `volatile char* p = malloc(${mib} << 20); for (int i = 0; i < ${mib} << 20; i += 4096) p[i] = 1;`;
const forks = (count) => probe(`
  for (int i = 0; i < ${count}; i++) {
    int pid = fork();
    if (pid < 0) return 0;
    if (pid == 0) sleep(30), _exit(0);
  }
  return 1;`);
// Each file is unlinked from the start, and within the limit for one file.
const writes = (mib) => probe(`
  static char block[1 << 20];
  for (int i = 0; i < ${mib}; i++) if (write(fileno(tmpfile()), block, sizeof block) != sizeof block) return 0;
  return 1;`);

// Each touches 48 MiB, works until its own clock says 400 ms, and prints that clock.
const nativeWork = `${take(48)} while (clock() < CLOCKS_PER_SEC * 0.4) {} printf("%ld", clock() / 1000); return 12;`;
const native = `#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint solve(int n) { ${nativeWork.replace("= malloc", "= (char*)malloc")} }`;
const knownWork = {
  C: { files: { "a.c": native }, runtimeMib: 8 },
  "C++": { files: { "a.cpp": native }, runtimeMib: 8 },
  Python: {
    runtimeMib: 24,
    files: python(`
    import time
    kept = b"x" * (48 << 20)
    while time.process_time() < 0.4: pass
    print(int(time.process_time() * 1000))`),
  },
  Java: {
    runtimeMib: 96,
    files: java(`byte[] kept = new byte[48 << 20];
      java.util.Arrays.fill(kept, (byte) 1);
      var clock = java.lang.management.ManagementFactory.getThreadMXBean();
      while (clock.getCurrentThreadCpuTime() < 400_000_000) {}
      System.out.println(clock.getCurrentThreadCpuTime() / 1_000_000 * kept[n]);`),
    otherThreadsMs: 1000,
  },
};

const hogs = {
  C: probe(`${take(600)} return 1;`),
  Python: python(`    kept = [b"x" * (8 << 20) for _ in range(75)]`),
  Java: java("long[][] kept = new long[4][]; for (int i = 0; i < 4; i++) kept[i] = new long[i == 0 ? 1000 : 100 << 20];"),
};

test("the sandbox", async (t) => {
  const guard = await guardsOf(t);

  await guard("allows 64 processes and no more", async (t, server) => {
    assertSucceeded(await upload(server, forks(63)));
    assertBlocked(await upload(server, forks(64)));
    assertSucceeded(await judgeCase(t, server, forks(64)));
  });

  await guard("allows 16 MiB of files and no more", async (t, server, sandbox) => {
    assertSucceeded(await upload(server, writes(16)));
    const beyond = await upload(server, writes(17));
    if (sandbox === "bubblewrap") assertBlocked(beyond);
    else assertVerdict(beyond, "output_limit", /more files, or larger ones/);
    assertSucceeded(await judgeCase(t, server, writes(17)));
  });

  await guard("counts the files in a folder that is closed to its user, and leaves none", async (t, server) => {
    const files = probe(`static char block[9 << 20];
      return !mkdir("/tmp/closed", 0300) && write(creat("closed/a", 0), block, sizeof block) + write(creat("closed/b", 0), block, sizeof block) == 2 * sizeof block;`);
    assert.match((await upload(server, files)).verdict, /^(output_limit|wrong_answer)$/);
    assert.equal((await run("find", [join(server.data, "work"), "-name", "closed"])).stdout, "");
  });

  await guard("runs no file whose process its keeper could not watch", async (t, server, sandbox) => {
    if (sandbox === "bubblewrap") return t.skip("a mount bounds its files, whoever holds them");
    const copied = (mode) => probe(`static char bytes[1 << 20]; int file = creat("copy", ${mode}), status;
      write(file, bytes, read(open("/bin/true", O_RDONLY), bytes, sizeof bytes)), close(file);
      if (fork() == 0) execl("copy", "true", NULL), _exit(1);
      return wait(&status) > 0 && status == 0;`);
    assertSucceeded(await upload(server, copied("0500")));
    assertBlocked(await upload(server, copied("0100")));
  });

  await guard("counts processes that have ended unnoticed, and not those that were waited for", async (t, server) => {
    const ends = (then) => probe(`for (int i = 0; i < 200; i++) { int pid = fork(); if (pid < 0) return 0; if (pid == 0) _exit(0); ${then} } return 1;`);
    assertBlocked(await upload(server, ends("")));
    assertSucceeded(await upload(server, ends("wait(0);")));
  });

  await guard("gives a program a /tmp like any other, and signals within its tree", async (t, server) => {
    const files = python(`
    import os, shutil, signal, subprocess, tempfile
    signal.signal(signal.SIGALRM, lambda *_: None); signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
    assert os.getcwd() == tempfile.gettempdir() == os.path.realpath(".") == "/tmp" and os.listdir("/tmp") == []
    os.makedirs("/tmp/a/b"); os.chdir("/tmp/a")
    with open("b/c", "w") as file: file.write("text")
    os.rename("/tmp/a/b/c", "/tmp/d"); os.link("../d", "/dev/shm/e"); os.symlink("/tmp/e", "/tmp/a/f"); os.truncate("/tmp/d", 2)
    assert (open("f").read(), os.readlink("f"), os.path.getsize("/tmp/e"), os.getcwd()) == ("te", "/tmp/e", 2, "/tmp/a")
    os.chdir(".."); shutil.rmtree("/tmp/a")
    assert sorted(os.listdir()) == ["d", "e"] and subprocess.check_output(["cat", "/tmp/d"]) == b"te"
    child = subprocess.Popen(["sleep", "9"], process_group=0); os.killpg(child.pid, signal.SIGTERM)
    assert child.wait() == -signal.SIGTERM
    ended = os.fork() or os._exit(0)
    os.waitid(os.P_PID, ended, os.WEXITED | os.WNOWAIT); os.kill(ended, signal.SIGKILL); os.waitpid(ended, 0)
    signal.setitimer(signal.ITIMER_REAL, 0)`);
    assertSucceeded(await upload(server, files));
  });

  await guard("stops a file that is too large", async (t, server) => {
    const files = probe("return ftruncate(fileno(tmpfile()), 17 << 20) == 0;");
    assertVerdict(await upload(server, files), "output_limit", /file/);
    assertSucceeded(await judgeCase(t, server, files));
  });

  await guard("stops too much output", async (t, server) => {
    const files = probe("static char line[1 << 17]; memset(line, 'x', sizeof line); return write(4, line, sizeof line);");
    assertVerdict(await upload(server, files), "output_limit", /64 KiB/);
  });

  await guard("counts the time of a child", async (t, server) => {
    const files = probe("if (fork() == 0) for (;;) {} return wait(0);");
    assertVerdict(await upload(server, files), "time_limit", /CPU time/);
  });

  await guard("leaves a program all of the server's cores", async (t, server) => {
    const cores = `cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores); return CPU_COUNT(&cores) == ${availableParallelism()};`;
    assertSucceeded(await upload(server, probe(cores)));
  });

  await guard("lets C use threads", async (t, server) => {
    const files = probe(
      `pthread_t threads[8];
      for (int i = 0; i < 8; i++) if (pthread_create(&threads[i], 0, work, 0)) return 0;
      for (int i = 0; i < 8; i++) pthread_join(threads[i], 0);
      return done == 8;`,
      "static _Atomic int done; static void* work(void* nothing) { done++; return nothing; }",
    );
    assertSucceeded(await upload(server, files));
  });

  await guard("lets Python use multiprocessing and threading", async (t, server) => {
    const files = python(`
    import multiprocessing, threading
    with multiprocessing.Pool(2) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]
    shared = multiprocessing.Value("i", 0)
    ours, theirs = multiprocessing.Pipe()
    def work(): shared.value += 1; theirs.send("done")
    for kind in (multiprocessing.Process, threading.Thread):
      worker = kind(target=work); worker.start(); worker.join()
      assert ours.recv() == "done"
    assert shared.value == 2`);
    assertSucceeded(await upload(server, files));
  });

  for (const [language, { files, runtimeMib, otherThreadsMs = 0 }] of Object.entries(knownWork)) {
    await guard(`measures ${language} truly`, async (t, server) => {
      const result = await upload(server, files);
      assertSucceeded(result);
      const [ownMs, mib] = [Number(result.debug_output), result.peak_memory_kib / 1024];
      t.diagnostic(`${result.cpu_time_ms} ms for ${ownMs} by its own clock, and ${mib} MiB`);
      assert(ownMs >= 400 && result.cpu_time_ms >= ownMs && result.cpu_time_ms < ownMs + otherThreadsMs + 200, JSON.stringify(result));
      assert(mib >= 47 && mib < 48 + runtimeMib, `${mib} MiB`);
    });
  }

  for (const [language, files] of Object.entries(hogs)) {
    await guard(`stops ${language} that takes too much memory`, async (t, server) => {
      assertVerdict(await upload(server, files), "memory_limit");
    });
  }

  await guard("gives C++ a precompiled bits/stdc++.h", async (t, server) => {
    const source = `#include <bits/stdc++.h>
      #ifdef PARLEY_PRECOMPILED
      int solve(int n) { return std::vector<int>{12}.at(0); }
      #endif`;
    assertSucceeded(await upload(server, { "a.cpp": source }));
  });
});
