// Requests to the server's public API. A refusal or a lost connection is thrown as an ApiError.
import { isHttpLost } from "./connection";
import { t } from "./i18n";
import { isLoginEnded, login } from "./identity";

export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const unreachable = "unreachable";

export const retryMs = 2000;

const maxWaitMs = { GET: 15_000, POST: 120_000 };

interface Sending {
  body?: object;
  asGuest?: boolean;
  // A large file takes as long as it takes.
  mayBeSlow?: boolean;
}

// api`tasks/${id}` is a path below /api/v1, with each value encoded.
export function api(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

// With those of the choices that were made.
export function withQuery(path: string, choices: Record<string, string | undefined>): string {
  const query = Object.entries(choices).flatMap(([key, value]) => (value ? api`${key}=${value}` : []));
  return `${path}?${query.join("&")}`;
}

let probe = 0;

// The notice of a lost connection must go by itself, even on a page that asks for nothing more.
function setLost(isLost: boolean): void {
  isHttpLost.value = isLost;
  clearTimeout(probe);
  if (isLost) probe = setTimeout(() => send("GET", "tasks").catch(() => undefined), retryMs);
}

function headersFor(token?: string): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}

// No response means that the connection failed.
async function accepted(response: Response | undefined, token?: string): Promise<Response> {
  const refusal = response?.ok === false ? await response.json().catch(() => undefined) : undefined;
  // An error that is not Parley's comes from a proxy that cannot reach it.
  const isLost = !response || (!response.ok && !refusal?.code);
  setLost(isLost);
  if (isLost) throw new ApiError(unreachable, t("The server cannot be reached."));
  if (response.status === 401 && token && login.value?.token === token) {
    isLoginEnded.value = true;
    login.value = null;
  }
  if (refusal) throw new ApiError(refusal.code, refusal.message);
  return response;
}

async function send(method: "GET" | "POST", path: string, { body, asGuest, mayBeSlow }: Sending = {}): Promise<Response> {
  const token = asGuest ? undefined : login.value?.token;
  const response = await fetch(`api/v1/${path}`, {
    method,
    headers: headersFor(token),
    body: body && JSON.stringify(body),
    signal: mayBeSlow ? undefined : AbortSignal.timeout(maxWaitMs[method]),
  }).catch(() => undefined);
  return accepted(response, token);
}

export async function get<T>(path: string): Promise<T> {
  return (await send("GET", path)).json();
}

export async function getSlowly<T>(path: string): Promise<T> {
  return (await send("GET", path, { mayBeSlow: true })).json();
}

// What a spectator would get, whoever is logged in.
export async function getAsGuest<T>(path: string): Promise<T> {
  return (await send("GET", path, { asGuest: true })).json();
}

export async function getFile(path: string): Promise<Blob> {
  return (await send("GET", path, { mayBeSlow: true })).blob();
}

export async function post<T>(path: string, body: object = {}, asGuest = false): Promise<T> {
  return (await send("POST", path, { body, asGuest })).json();
}

// The file is the body. Unlike fetch(), an XMLHttpRequest tells how much of it has gone.
export async function postFile<T>(path: string, file: Blob, onProgress: (sentBytes: number) => void, stop: AbortSignal): Promise<T> {
  const token = login.value?.token;
  const response = await new Promise<Response | undefined>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `api/v1/${path}`);
    for (const [name, value] of Object.entries(headersFor(token))) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onload = () => resolve(new Response(request.responseText, { status: request.status }));
    request.onerror = () => resolve(undefined);
    request.onabort = () => reject(new Error(t("the sending was cancelled")));
    stop.onabort = () => request.abort();
    request.send(file);
  });
  return (await accepted(response, token)).json();
}
