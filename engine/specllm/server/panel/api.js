// Talks to the engine. Every address is relative, so the panel works under an ingress path.

const TOKEN_KEY = "specllm-token";
const GATEWAY_FAILURES = [502, 503, 504];
export const SILENCE_MS = 35_000; // Over two of the heartbeats that a stream has every 15 s.

export class Unauthorised extends Error {}
export class Unreachable extends Error {
  time = Date.now();

  constructor(message = "The engine does not answer. Check that it is running, then try again.") {
    super(message);
  }
}

export const isAboutConnection = (error) => error instanceof Unreachable || error instanceof Unauthorised;

export const token = {
  get: () => localStorage.getItem(TOKEN_KEY),
  set: (value) => localStorage.setItem(TOKEN_KEY, value),
  forget: () => localStorage.removeItem(TOKEN_KEY),
};

let connection = new AbortController();

/** Fails every request that has no signal of its own. A frozen engine would never end them. */
export function hangUp() {
  connection.abort();
  connection = new AbortController();
}

/** A header is bytes. These are UTF-8, as curl sends them, with what no header allows escaped. */
function headerBytes(text) {
  const bytes = new TextEncoder().encode(text.replace(/[\0-\x08\n-\x1f\x7f]/g, encodeURIComponent));
  return String.fromCharCode(...bytes);
}

/** The engine's response, or an error that carries its message and the `field` at fault. */
export async function request(method, path, body, { signal = connection.signal, headers = {} } = {}) {
  if (token.get()) headers.Authorization = `Bearer ${headerBytes(token.get())}`;
  if (body) headers["Content-Type"] = "application/json";
  const response = await fetch(path, { method, headers, signal, body: JSON.stringify(body) })
    .catch(() => Promise.reject(new Unreachable()));
  if (method !== "GET") dispatchEvent(new Event("written"));
  if (response.ok || response.status === 304) return response;
  const { message, param } = (await response.json().catch(() => null))?.error ?? {};
  if (message && response.status === 401) throw new Unauthorised("The engine refused this browser's token.");
  if (message) throw Object.assign(new Error(message), { field: param });
  // What is not in the engine's shape comes from a proxy, whose 401 our token cannot satisfy.
  if (GATEWAY_FAILURES.includes(response.status)) throw new Unreachable();
  throw new Error(`The engine's address answered with status ${response.status}.`);
}

export const json = (response) => response.json().catch(() => Promise.reject(new Unreachable()));
export const get = async (path) => json(await request("GET", path));

/**
 * Yields the data of a response's server-sent events. EventSource can neither send a token nor POST.
 * `onHeard` is called whenever anything arrives, heartbeats included.
 */
export async function* events(response, onHeard) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader.read()
    .catch(() => Promise.reject(new Unreachable("The connection to the engine broke off.")));
  let pending = "";
  for (let read = await next(); !read.done; read = await next()) {
    onHeard();
    const blocks = (pending + read.value).split("\n\n");
    pending = blocks.pop();
    for (const block of blocks) {
      const data = block.match(/^data:(.*)/m)?.[1].trim();
      if (data && data !== "[DONE]") yield JSON.parse(data);
    }
  }
}
