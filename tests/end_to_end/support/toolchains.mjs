// Views of this machine in which a toolchain is absent or broken. Each is a `wrapper` for startServer,
// or words to put before a command.
import { realpathSync } from "node:fs";
import { resolve } from "node:path";

const replacing = (programs, file) =>
  ["bwrap", "--dev-bind", "/", "/", "--die-with-parent", ...programs.flatMap((name) => ["--ro-bind", file, realpathSync(resolve("/usr/bin", name))])];

export const without = (...programs) => replacing(programs, "/dev/null");
export const withBroken = (...programs) => replacing(programs, "/usr/bin/false");
