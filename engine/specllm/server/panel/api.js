// Talks to the engine. Every address is relative, so the panel works under an ingress path.

const TOKEN_KEY = "specllm-token";

export class Unauthorised extends Error {}

export const token = {
  get: () => localStorage.getItem(TOKEN_KEY),
  set: (value) => localStorage.setItem(TOKEN_KEY, value),
  forget: () => localStorage.removeItem(TOKEN_KEY),
};

/** The engine's response, or an error that carries its message. */
export async function request(method, path, body, signal) {
  const headers = {};
  if (token.get()) headers.Authorization = `Bearer ${token.get()}`;
  if (body) headers["Content-Type"] = "application/json";
  const response = await fetch(path, { method, headers, signal, body: JSON.stringify(body) });
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  const message = answer?.error?.message ?? `The engine answered with status ${response.status}.`;
  // A 401 that is not in the engine's shape comes from a proxy, which our token cannot satisfy.
  throw response.status === 401 && answer?.error ? new Unauthorised(message) : new Error(message);
}

export async function get(path) {
  return (await request("GET", path)).json();
}

/** Yields a response's server-sent events. EventSource can neither send a token nor POST. */
export async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const blocks = (pending + read.value).split("\n\n");
    pending = blocks.pop();
    for (const block of blocks) {
      const field = (name) =>
        block.split("\n").find((line) => line.startsWith(`${name}:`))?.slice(name.length + 1).trim();
      const data = field("data");
      if (data && data !== "[DONE]") yield { name: field("event"), data: JSON.parse(data) };
    }
  }
}
