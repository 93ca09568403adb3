// Keeps what is known of the engine true, by asking it every second while the tab can be seen.
//
// A browser allows six connections to a host, for all of its tabs together. If each tab held the
// engine's event stream open, six tabs would leave none for anything else.

import { SILENCE_MS, get, hangUp, json, request } from "./api.js";
import { engine } from "./state.js";

const POLL_MS = 1000;
const MEMORY_STEP_MB = 32; // Memory moves all the time, and a smaller change is no news.

let writes = 0;
let requestsTag = null;
let silence = null;
let wake = null;

/** Waits for the next turn to ask. A hidden tab has none until it is shown. */
export async function pause() {
  let timer = null;
  await new Promise((resolve) => {
    wake = resolve;
    if (document.hidden) clearTimeout(silence);
    else timer = setTimeout(resolve, POLL_MS);
  });
  clearTimeout(timer);
}

function expectToHear() {
  clearTimeout(silence);
  silence = setTimeout(hangUp, SILENCE_MS);
}

function isNews(status, known) {
  const rest = (each) => JSON.stringify({ ...each, memory: null });
  return rest(status) !== rest(known) ||
    Object.entries(status.memory).some(([key, mb]) => Math.abs(mb - known.memory[key]) >= MEMORY_STEP_MB);
}

async function refreshRequests() {
  const headers = requestsTag ? { "If-None-Match": requestsTag } : {};
  const response = await request("GET", "api/requests", undefined, { headers });
  if (response.status === 304) return false;
  engine.requests = (await json(response)).requests;
  requestsTag = response.headers.get("ETag");
  return true;
}

/** Asks once, and returns whether anything has changed. */
export async function refresh() {
  expectToHear();
  const hasNewRequests = await refreshRequests();
  let before, status;
  do { // A status from before the user's change would undo it on the screen.
    before = writes;
    status = await get("api/status");
  } while (before !== writes);
  expectToHear();
  if (!isNews(status, engine.status)) return hasNewRequests;
  engine.status = status;
  return true;
}

addEventListener("written", () => (writes += 1));
for (const name of ["written", "hashchange", "visibilitychange"]) addEventListener(name, () => wake?.());
