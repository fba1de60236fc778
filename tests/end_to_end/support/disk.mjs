// A server's data folder, and a small disk under it, which a test can fill.
import assert from "node:assert/strict";
import { appendFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

import { run } from "./programs.mjs";

export const blobsFolder = (data) => join(data, readdirSync(data).find((name) => /^blobs-[0-9a-f]{32}$/.test(name)));

// Moves the data folder, which is the server's sixth word, to a small disk that only it can see.
export const onSmallDisk = [
  ...["unshare", "--map-user=1000", "--map-group=1000", "--keep-caps", "--mount", "sh", "-ec"],
  'cd "$6"; mount -t tmpfs -o size=64m small "$6"; cp -R . "$6"; cd /; exec setpriv --inh-caps=-all --ambient-caps=-all "$@"',
  "sh",
];

export function diskOf(server) {
  const folder = `/proc/${server.pid}/root${server.data}`;
  const filler = join(folder, "filler");
  return {
    folder,
    fill() {
      const block = Buffer.alloc(1 << 20);
      assert.throws(() => { for (let mib = 0; mib <= 64; ++mib) appendFileSync(filler, block); }, { code: "ENOSPC" });
    },
    // Until so many bytes are free, or all.
    free: (bytes) => (bytes ? run("truncate", [`--size=-${bytes}`, filler]) : rmSync(filler)),
  };
}
