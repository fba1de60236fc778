// Loopback proxies that make a network slow or unreliable.
import { once } from "node:events";
import net from "node:net";
import { Transform } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

import { defer } from "./programs.mjs";

// Gives the port. The listener and its connections end with the test.
export async function listen(t, listener) {
  listener.on("connection", (socket) => defer(t, () => socket.destroy()));
  defer(t, () => listener.close());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return listener.address().port;
}

// Joins `socket` to `server`. Each direction passes through the streams that `stages()` makes.
export function forward(socket, server, stages = () => []) {
  const upstream = net.connect({ port: server.port, host: "127.0.0.1", allowHalfOpen: true });
  for (const [from, to] of [[socket, upstream], [upstream, socket]]) {
    from.setNoDelay().on("error", () => to.destroy());
    [from, ...stages(), to].reduce((source, next) => source.pipe(next));
  }
  return upstream;
}

// Each chunk leaves `ms` after it came, however many are on their way.
function delayed(ms) {
  return new Transform({
    transform(chunk, _, done) {
      setTimeout(() => this.push(chunk), ms);
      done();
    },
    flush: (done) => sleep(ms).then(() => done()),
  });
}

// Passes so many bytes, and calls `cut` when there are more.
function limited(bytes, cut) {
  return new Transform({
    transform(chunk, _, done) {
      if (bytes > 0) this.push(chunk.subarray(0, bytes));
      if (bytes >= 0 && chunk.length > bytes) setImmediate(cut);
      bytes -= chunk.length;
      done();
    },
  });
}

// Options: delayMs, each way; and cutAfter(), which gives the bytes that one direction of a new
// connection may carry. Gives {url, port, cuts, cutAll(), silenceAll(), staysDown}: while staysDown is
// set, a cut is followed by the cut of every new connection. A silenced one stays open, and carries nothing.
export async function startProxy(t, server, { delayMs = 0, cutAfter = () => Infinity } = {}) {
  const cutters = [];
  const proxy = { cuts: 0, staysDown: false, cutAll: () => cutters.splice(0).forEach((cut) => cut()) };
  const ends = [];
  proxy.silenceAll = () => ends.splice(0).forEach((end) => end.unpipe());
  const listener = net.createServer({ allowHalfOpen: true }, (socket) => {
    const cut = () => {
      if (socket.destroyed) return;
      // A cut may show as an end or as a reset.
      if (++proxy.cuts % 2 === 0) socket.resetAndDestroy();
      else socket.destroy();
    };
    if (proxy.staysDown && proxy.cuts > 0) return cut();
    cutters.push(cut);
    const stages = () => [limited(cutAfter(), cut), ...(delayMs > 0 ? [delayed(delayMs)] : [])];
    const upstream = forward(socket, server, stages);
    ends.push(socket, upstream);
    socket.on("close", () => socket.readableEnded || upstream.destroy());
    defer(t, () => upstream.destroy());
  });
  proxy.port = await listen(t, listener);
  proxy.url = `http://127.0.0.1:${proxy.port}`;
  return proxy;
}
