// A real nats-server and real workers on loopback, which end with the test that started them.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";

import { eventually, inTime } from "./checks.mjs";
import { bin, defer, launch, temporaryFolder } from "./programs.mjs";

class Daemon {
  #process;

  get pid() {
    return this.#process.child.pid;
  }

  // Since its latest start.
  get log() {
    return this.#process.output.stderr;
  }

  launch(command, args, options) {
    this.#process = launch(command, args, options);
  }

  // Gives the match.
  logs(pattern) {
    const { child } = this.#process;
    return eventually(() => {
      const match = pattern.exec(this.log);
      if (!match) assert.equal(child.exitCode ?? child.signalCode, null, `it ended: ${this.log}`);
      return match;
    }, `${pattern} in the log`);
  }

  signal(name) {
    this.#process.child.kill(name);
  }

  // Gives {status, signal, stdout, stderr}.
  stop(signal = "SIGTERM") {
    this.signal(signal);
    return inTime(this.#process.ended, `it to end on ${signal}`);
  }

  kill() {
    return this.stop("SIGKILL");
  }
}

// `args` are more flags, such as a configuration. It starts again on the same port and storage.
export async function startNats(t, { args = [], host = "127.0.0.1" } = {}) {
  const storage = join(temporaryFolder(t), "storage");
  const nats = Object.assign(new Daemon(), {
    host,
    port: -1,
    async start() {
      // Debian keeps it in /usr/sbin.
      const env = { PATH: `${process.env.PATH}:/usr/sbin` };
      nats.launch("nats-server", [...args, "-js", "-sd", storage, "-a", nats.host, "-p", String(nats.port)], { env });
      nats.port = Number((await nats.logs(/client connections on \S+:(\d+)[^]*Server is ready/))[1]);
      nats.url = `nats://127.0.0.1:${nats.port}`;
    },
    deleteStorage: () => rmSync(storage, { recursive: true }),
  });
  defer(t, () => nats.kill());
  await nats.start();
  return nats;
}

// It does not wait: `joined()` does, until the server has given it a pool. Options: args (more flags), env,
// judges, and wrapper (a command that execs the worker, such as taskset).
export function startWorker(t, nats, { args = [], env, judges = 1, wrapper = [] } = {}) {
  const TMPDIR = temporaryFolder(t);
  const [command, ...words] = [...wrapper, join(bin, "parley-server"), "worker", "--queue", nats.url, "--judges", String(judges), ...args];
  const worker = Object.assign(new Daemon(), {
    folder: TMPDIR,
    start: () => worker.launch(command, words, { env: { TMPDIR, ...env } }),
    joined: () => worker.logs(/taking jobs/),
  });
  defer(t, () => worker.kill());
  worker.start();
  return worker;
}
