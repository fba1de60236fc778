// In Python and Java one run plays many games of a role. Each must still start with nothing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root } from "./support/programs.mjs";
import * as sandbox from "./support/sandbox.mjs";
import { startServer } from "./support/server.mjs";
import { reaching, upload } from "./support/uploads.mjs";

const reference = (name) => readFileSync(join(root, "client/solutions/cards/accepted", name), "utf8");

// The references, which now fail if either player has played before.
const forgetful = {
  "reference.py": `${reference("reference.py")}\nimport sys\nassert not hasattr(sys, "played")\nsys.played = True\n`,
  "Reference.java": reference("Reference.java")
    .replace("public class Reference {", "$& static int games;")
    .replaceAll(/static void \w+\(.*\) \{/g, "$& if (games++ > 0) System.exit(1);"),
};

// The first player leaves a card wherever it can, and the second counts the places that have it.
const cheats = {
  "a.py": `import builtins, os
paths = ["/tmp/note", "/dev/shm/card", os.path.dirname(__file__) + "/note"]
def swapCards(cards, S, T):
    builtins.note = os.environ["NOTE"] = str(cards[40])
    for path in paths:
        try: open(path, "w").write(note)
        except OSError: continue
        print("left it")
def guessCard(S, T, target):
    print("found", hasattr(builtins, "note") + ("NOTE" in os.environ) + sum(map(os.path.exists, paths)))`,
  "A.java": `class A {
    static int note;
    static void swapCards(int[] cards, int S, int T) { note = cards[40]; System.out.println("left it"); }
    static void guessCard(int S, int T, int target) { System.out.println("found " + note); } }`,
  "B.java": `class B {
    static java.io.File file = new java.io.File("/tmp/note");
    static void swapCards(int[] cards, int S, int T) throws Exception {
      System.setProperty("note", "" + cards[40]);
      if (file.createNewFile()) System.out.println("left it");
    }
    static void guessCard(int S, int T, int target) {
      System.out.println("found " + (Integer.getInteger("note", 0) + (file.exists() ? 1 : 0)));
    } }`,
};

test("games that share a run", async (t) => {
  const server = await startServer(t, { judges: 1 });

  for (const [name, text] of Object.entries(forgetful)) {
    await t.test(`start afresh in ${name}, through the whole suite of cards`, async () => {
      const receipt = await upload(server, { task: "cards", files: [{ name, text }], stdio: false, case: undefined });
      assert.equal((await reaching("done", server, receipt)).score, 100);
    });
  }

  for (const [name, text] of Object.entries(cheats)) {
    await t.test(`leave the second player no card in ${name}`, async () => {
      const result = await sandbox.upload(server, { [name]: text }, { task: "cards" });
      assert.match(result.debug_output, /left it\n\[guessCard\]\nfound 0\n/);
    });
  }
});
