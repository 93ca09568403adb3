// Sets up the upstream: another server that may answer in the engine's place.

import { isAboutConnection, json, request } from "./api.js";
import { byId, el, fill, redraw } from "./dom.js";
import * as format from "./format.js";
import { inLabels } from "./labels.js";
import { action } from "./problems.js";
import { engine, saveSettings } from "./state.js";
import { upstreamState } from "./widgets.js";

const SHOWN = ["upstream", "upstream_model", "upstream_use"]; // The token is never sent back.
const form = byId("upstream-form");
const fields = form.elements;
let shown = {}; // The saved values that the fields were last given.
let tested = null; // What the test found, while that is shown.
let edits = 0; // A test's outcome is dropped if the address or the token has changed meanwhile.

function connection() {
  const typed = fields.upstream_token.value.trim();
  return {
    upstream: fields.upstream.value.trim(),
    upstream_model: fields.upstream_model.value.trim() || null,
    ...((typed || fields.drop_token.checked) && { upstream_token: typed }),
  };
}

function showOutcome(...content) {
  tested = null;
  fill(byId("upstream-outcome"), ...content);
}

function found({ server, models }) {
  const choose = (id) => el("button", { type: "button", id: `Choose ${id}`, onclick: () => chooseModel(id) }, id);
  const wanted = fields.upstream_model.value.trim();
  const isUnlisted = wanted && models.length > 0 && !models.includes(wanted);
  const advice = models.length ? "Choose one of its models, then save." : "It lists no models.";
  return [
    isUnlisted
      ? el("p.notice.warn", {}, `It is ${format.server(server)}, but it does not list ${wanted}. ${advice}`)
      : el("p.notice.good", {}, `Connected to ${format.server(server)}. ${advice}`),
    el("div.group.choices", { role: "group", ariaLabel: "The upstream's models" }, models.map(choose)),
  ];
}

function chooseModel(id) {
  fields.upstream_model.value = id;
  fields.upstream_model.oninput();
}

/** Errors are shown in the form, beside the input that they are about. */
function formAction(work) {
  return action(async () => {
    const before = ++edits;
    const show = (...content) => {
      if (before === edits) showOutcome(...content);
      return before === edits;
    };
    try {
      await work(show);
    } catch (error) {
      show(!isAboutConnection(error) && el("p.notice.bad", {}, inLabels(error, form)));
      if (isAboutConnection(error)) throw error; // That is about no input, and ends when the engine is back.
    }
  });
}

async function save(changes, show, done) {
  await saveSettings(changes);
  form.reset();
  shown = {};
  show(el("p.notice.good", {}, done));
  redraw();
}

fields.test.onclick = formAction(async (show) => {
  if (!form.reportValidity()) return;
  show(el("p.hint", {}, "Connecting…"));
  const survey = await json(await request("POST", "api/upstream/test", connection()));
  if (show(found(survey))) tested = survey;
});

form.onsubmit = formAction((show) =>
  save({ ...connection(), upstream_use: fields.upstream_use.value }, show, "Saved."));

fields.disconnect.onclick = formAction((show) =>
  confirm("Stop using the upstream, and forget its address and token?") &&
    save({ upstream: null, upstream_model: null }, show, "The upstream was removed."));

fields.upstream.oninput = fields.upstream_token.oninput = () => {
  edits += 1;
  showOutcome();
  drawToken(engine.status);
};

fields.upstream_model.oninput = () => fill(byId("upstream-outcome"), tested && found(tested));

function drawToken({ upstream, settings }) {
  const hasMoved = fields.upstream.value.trim() !== settings.upstream;
  let hint = "Only if the server asks for one.";
  if (upstream?.has_token) {
    hint = hasMoved
      ? "The saved token is never sent to another address. Type it again if this server needs it."
      : "A token is saved, and is never shown. Leave this empty to keep it.";
  }
  fill(byId("upstream-token-hint"), hint);
  fields.drop_token.parentElement.hidden = !upstream?.has_token || hasMoved;
}

export function draw({ status, online }) {
  // A field follows the engine only when its own setting changes, so typing is not disturbed.
  for (const name of SHOWN) {
    if (shown[name] !== status.settings[name]) fields[name].value = status.settings[name] ?? "";
  }
  shown = status.settings;
  drawToken(status);
  fields.disconnect.hidden = !status.settings.upstream;
  fill(byId("upstream-state"), online && status.upstream && upstreamState(status));
}
