// Clients at other addresses of the loopback network. All others come from 127.0.0.1.
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";

import { inTime } from "./checks.mjs";

export const hog = { localAddress: "127.0.0.2" };
export const neighbour = { localAddress: "127.0.0.3" };

// Gives {status, json}. Options are those of node:http, and `json` for a body.
export async function requestWith(server, path, { json, ...options }) {
  const sent = request(server.url + path, { agent: false, method: json ? "POST" : "GET", ...options });
  const [response] = await inTime(once(sent.end(JSON.stringify(json)), "response"), path);
  return { status: response.statusCode, json: JSON.parse(await text(response)) };
}

// Opens WebSockets until one is refused, and gives them.
export async function takeAllPlaces(server, from) {
  const clients = [];
  while (clients.length < 1000) {
    const client = await server.connect(from).catch(() => null);
    if (!client) break;
    clients.push(client);
  }
  return clients;
}
