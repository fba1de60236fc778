// Cases and small players for the tests.
import assert from "node:assert/strict";

export const taskIds = ["cards", "dashed-line", "triangulation"];

// The closest diagonal is (1,5), so the answer is 1 * 7 + 5.
export const heptagon = {
  task: "triangulation",
  case: { n: 7, diagonals: [[0, 5], [1, 5], [1, 4], [2, 4]] },
};
export const heptagonAnswer = 12;

// Allows 4,850 queries.
export const largePolygon = { task: "triangulation", params: { n: 100 }, seed: "large" };

export const range = (count) => Array.from({ length: count }, (_, index) => index);

// Wins a case with one query, and gives the verdict. It also shows that a connection is usable,
// and that no message was waiting on it.
export async function win(client) {
  const { session } = await client.start(heptagon);
  client.call(session, "query", 1, 5);
  await client.expect({ type: "result", session, value: 1 });
  client.send({ type: "return", session, value: heptagonAnswer });
  return client.expect({ type: "verdict", session, verdict: "accepted", score: 100 });
}

// Starts a case, resigns it, and gives the verdict.
export async function resign(client, choice = heptagon, fields = {}) {
  const { session } = await client.start(choice);
  client.send({ type: "resign", session, ...fields });
  return client.expect({ type: "verdict", session });
}

// A player is a generator that takes the arguments of an `invoke`, yields calls of functions that
// have a value, and returns the answer.
export function* closestDiagonal(n) {
  if (n % 2 === 0 && (yield ["query", 0, n / 2])) return n / 2;
  let low = Math.floor((n - 1) / 2);
  while (low > 1 && !(yield ["query", 0, low])) low--;
  let high = Math.floor(n / 2) + 1;
  while (high < n - 1 && !(yield ["query", 0, high])) high++;
  return high - low === 1 ? low : low * n + high;
}

export function startSuite(client, suite, fields) {
  client.send({ type: "start_suite", suite, ...fields });
  return client.expect({ type: "suite_started", suite });
}

// Plays these cases of an open suite all at once, and gives their verdicts.
export async function playCases(client, suite, indexes, player) {
  for (const index of indexes) {
    client.send({ type: "start_case", session: client.newSession(), suite, index });
  }
  const running = new Map();
  const verdicts = [];
  while (verdicts.length < indexes.length) {
    const message = await client.next();
    const { type, session } = message;
    if (type === "verdict") {
      verdicts.push(message);
      continue;
    }
    assert(type === "invoke" || type === "result", JSON.stringify(message));
    if (type === "invoke") running.set(session, player(...message.args));
    const { done, value } = running.get(session).next(message.value);
    if (done) client.send({ type: "return", session, value });
    else client.call(session, ...value);
  }
  return verdicts;
}
