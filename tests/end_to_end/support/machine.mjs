// A copy of this machine, in which a test may install a package as root. It has its own files, users,
// processes and network, it has no running systemd, and it is gone when the test ends.
import { eventually } from "./checks.mjs";
import { defer, launch, run, temporaryFolder } from "./programs.mjs";

const setUp = `set -e
mount -t tmpfs none "$0" && cd "$0" && mkdir changes work root
mount -t overlay none -o "lowerdir=/,upperdir=$0/changes,workdir=$0/work" root
mount -t proc none root/proc
mount --rbind /dev root/dev
mount -t tmpfs none root/run
cd root && pivot_root . mnt
ip link set lo up
echo ready && exec cat`;

// Gives {sh, start}, which run a shell's line there as `run` and `launch` do, or else {reason}.
export async function copyOfMachine(t) {
  const unshared = ["--mount", "--net", "--pid", "--fork", "--kill-child"];
  const { child, output, ended } = launch("unshare", [...unshared, "sh", "-c", setUp, temporaryFolder(t)], { keepInput: true });
  defer(t, () => child.stdin.end() && ended);
  await eventually(() => output.stdout !== "" || child.exitCode !== null, "a copy of the machine");
  if (output.stdout === "") return { reason: `it needs root, and an overlay of /: ${output.stderr}` };
  const spaces = Object.entries({ mount: "mnt", net: "net", pid: "pid_for_children" }).map(([flag, name]) => `--${flag}=/proc/${child.pid}/ns/${name}`);
  const words = (line) => [...spaces, "env", "-i", "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "sh", "-ec", line];
  return { sh: (line, options) => run("nsenter", words(line), options), start: (line) => launch("nsenter", words(line)) };
}
