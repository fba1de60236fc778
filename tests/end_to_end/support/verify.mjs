// `parley-server verify` on a data folder.
import assert from "node:assert/strict";

import { parleyServer } from "./programs.mjs";

export const verify = (data) => parleyServer(["verify", "--data", data]);

export async function assertVerified(data, count) {
  const { status, stdout, stderr } = await verify(data);
  assert.deepEqual([status, stdout], [0, `Checked ${count} sessions: none differs.\n`], stderr + stdout);
}
