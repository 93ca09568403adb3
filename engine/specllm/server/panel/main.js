// Connects to the engine, follows its events, and keeps the open view up to date.

import { Unauthorised, events, get, request, token } from "./api.js";
import { action, byId, showProblem } from "./dom.js";
import { capital } from "./format.js";
import * as benchmark from "./benchmark.js";
import * as models from "./models.js";
import * as now from "./now.js";
import * as playground from "./playground.js";
import * as requests from "./requests.js";

const VIEWS = { now, requests, playground, models, benchmark };
const KEPT_REPLIES = 100;
const RETRY_MS = 2000;
const STATE_KINDS = { ready: "good", loading: "warn", error: "bad" };

const engine = { status: null, replies: [] };
let drawing = false;
let stale = false;

function openView() {
  const name = location.hash.slice(1);
  return Object.hasOwn(VIEWS, name) ? name : "now";
}

/** Draws the open view. Views may fetch, so changes that arrive meanwhile share one more draw. */
async function draw() {
  stale = true;
  if (drawing || !engine.status) return;
  drawing = true;
  while (stale) {
    stale = false;
    await action(() => VIEWS[openView()].draw(engine))();
  }
  drawing = false;
}

function navigate() {
  for (const section of document.querySelectorAll("[data-view]")) {
    section.hidden = section.dataset.view !== openView();
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${openView()}` ? "page" : null;
  }
  draw();
}

function showState(text, kind) {
  byId("state").textContent = text;
  byId("state").className = `badge ${kind}`;
}

function showSignIn(shown) {
  byId("sign-in").hidden = !shown;
  document.querySelector("main").hidden = document.querySelector("nav").hidden = shown;
}

async function follow() {
  const stream = await request("GET", "api/events");
  engine.replies = (await get("api/requests")).requests;
  showSignIn(false);
  showProblem(null);
  for await (const { name, data } of events(stream)) {
    if (name === "status") {
      engine.status = data;
      showState(data.error_code === "no_model" ? "No model" : capital(data.state), STATE_KINDS[data.state]);
    } else if (name === "reply") {
      engine.replies = [...engine.replies.filter(({ id }) => id !== data.id), data].slice(-KEPT_REPLIES);
    }
    draw();
  }
}

function askForToken() {
  byId("refused").hidden = !token.get();
  token.forget();
  showState("Locked", "warn");
  showSignIn(true);
  byId("sign-in").elements.token.select();
}

async function connect() {
  try {
    await follow();
  } catch (error) {
    if (error instanceof Unauthorised) return askForToken();
  }
  showState("Offline, retrying", "bad");
  setTimeout(connect, RETRY_MS);
}

byId("sign-in").onsubmit = action(({ target }) => {
  // A header cannot carry other characters, so they are encoded and the engine refuses them.
  token.set(target.elements.token.value.trim().replace(/[^ -~]+/g, encodeURIComponent));
  connect();
});
byId("problem").lastElementChild.onclick = () => showProblem(null);
addEventListener("hashchange", navigate);
addEventListener("redraw", draw);
navigate();
connect();
