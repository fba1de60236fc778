// A baseline: the least that judges triangulation over WebSocket. It checks no input, and has no
// transcript, storage, log or deadline.
import { WebSocketServer } from "ws";

function triangulate(n, a, b, drawn) {
  if (b - a < 2) return drawn;
  const apex = a + 1 + Math.floor(Math.random() * (b - a - 1));
  if (b - a < n - 1) drawn.add(a * n + b);
  return triangulate(n, apex, b, triangulate(n, a, apex, drawn));
}

function answer(games, { type, session, params, args, value }) {
  if (type === "hello") return { type: "welcome" };
  if (type === "start") {
    games.set(session, { n: params.n, drawn: triangulate(params.n, 0, params.n - 1, new Set()) });
    return { type: "invoke", session, args: [params.n] };
  }
  const { n, drawn } = games.get(session);
  if (type === "call") return { type: "result", session, value: drawn.has(args[0] * n + args[1]) ? 1 : 0 };
  games.delete(session);
  return { type: "verdict", session, verdict: drawn.has(value) ? "accepted" : "wrong_answer" };
}

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () => {
  console.log(`listening on http://127.0.0.1:${server.address().port}`);
});
server.on("connection", (socket) => {
  const games = new Map();
  socket.on("message", (data) => socket.send(JSON.stringify(answer(games, JSON.parse(data)))));
});
