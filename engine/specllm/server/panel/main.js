// Connects to the engine, follows it, and keeps the open view up to date.

import { Unauthorised, isAboutConnection, token } from "./api.js";
import { byId, fill, openView } from "./dom.js";
import { pause, refresh } from "./follow.js";
import { capital } from "./format.js";
import { action, forgetProblems, setProblem } from "./problems.js";
import { engine } from "./state.js";
import * as benchmark from "./benchmark.js";
import * as models from "./models.js";
import * as now from "./now.js";
import * as playground from "./playground.js";
import * as requests from "./requests.js";
import * as upstream from "./upstream.js";

const VIEWS = { now, requests, playground, models, upstream, benchmark };
const REDRAW_MS = 2000;
const READING_MS = 10_000;
const STATE_KINDS = { ready: "good", loading: "warn", error: "bad" };

let following = false;
let drawing = false;
let stale = false;
let retry = null;

/** Draws the open view. Views may fetch, so changes that arrive meanwhile share one more draw. */
async function draw() {
  stale = true;
  if (drawing || !engine.status) return;
  drawing = true;
  while (stale) {
    stale = false;
    clearTimeout(retry);
    const view = openView();
    try {
      await VIEWS[view].draw(engine);
      forgetProblems((error) => error.inDrawing === view);
    } catch (error) {
      // Following the engine fails in the same ways, and `connect` says so.
      if (!isAboutConnection(error)) setProblem(view, Object.assign(error, { inDrawing: view }));
      if (engine.online) retry = setTimeout(draw, REDRAW_MS);
    }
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
  fill(byId("state"), text);
  byId("state").className = `badge ${kind}`;
}

function showSignIn(shown) {
  byId("sign-in").hidden = !shown;
  byId("offline").hidden = true;
  document.querySelector("main").hidden = document.querySelector("nav").hidden = shown;
}

function showOnline() {
  const { state, error_code } = engine.status;
  if (!engine.online) forgetProblems(isAboutConnection);
  engine.online = true;
  showSignIn(false);
  showState(error_code === "no_model" ? "No model" : capital(state), STATE_KINDS[state]);
  draw();
}

function showOffline() {
  engine.online = false;
  showState("Offline, retrying", "bad");
  byId("offline").hidden = false;
  draw();
}

function askForToken() {
  engine.online = false;
  byId("refused").hidden = !token.get();
  token.forget();
  showState("Locked", "warn");
  showSignIn(true);
  byId("sign-in").elements.token.select();
}

/** Follows the engine until it asks for a token. */
async function connect() {
  if (following) return;
  following = true;
  for (;;) {
    try {
      if ((await refresh()) || !engine.online) showOnline();
      // A break too short for us to see may still have failed a request. There is time to read why.
      forgetProblems((error) => isAboutConnection(error) && Date.now() - error.time > READING_MS);
    } catch (error) {
      if (error instanceof Unauthorised) break;
      showOffline();
    }
    await pause();
  }
  following = false;
  askForToken();
}

/** A double click is one click. Its second would repeat the work, or hit the button that undoes it. */
function dropSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}

byId("sign-in").onsubmit = action(({ target }) => {
  token.set(target.elements.token.value.trim());
  connect();
});
addEventListener("click", dropSecondClick, { capture: true });
addEventListener("hashchange", navigate);
addEventListener("redraw", draw);
navigate();
connect();
