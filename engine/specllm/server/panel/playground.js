// Sends a prompt, and colours each token of the reply by where it came from.

import { SILENCE_MS, events, request } from "./api.js";
import { badge, byId, el, fill, fillMenu, redraw } from "./dom.js";
import * as format from "./format.js";
import { action } from "./problems.js";
import { drawReading } from "./reading.js";
import { engine, isCut } from "./state.js";
import { authorship, legend, reasons, replyFigures } from "./widgets.js";

const UPSTREAM = "upstream:"; // No model's ID can be this.
const form = byId("ask");
const fields = form.elements;
let running = null;
let savedMode = null;

function body() {
  const { value: answerer } = fields.answerer;
  const model = answerer && answerer !== UPSTREAM ? answerer : undefined;
  return {
    model,
    messages: [{ role: "user", content: fields.prompt.value }],
    temperature: fields.temperature.valueAsNumber,
    max_tokens: fields.max_tokens.valueAsNumber,
    stream: true,
    specllm: {
      trace: true,
      ...(fields.mode.value !== savedMode && { mode: fields.mode.value }),
      ...(answerer && { route: model ? "local" : "upstream" }),
    },
  };
}

/** Marks the reply as not whole. Half a character would read as "\uFFFD", so it is taken off. */
function markCut(why) {
  const tokens = byId("tokens");
  while (tokens.lastChild?.textContent.endsWith("\uFFFD")) {
    tokens.lastChild.textContent = tokens.lastChild.textContent.slice(0, -1);
    if (!tokens.lastChild.textContent) tokens.lastChild.remove();
  }
  tokens.classList.add("cut");
  fill(byId("answer-cut"), badge("cut off", "warn"), " ", why);
  byId("answer").hidden = false;
}

function showEnd(figures, mostTokens) {
  if (isCut(figures)) {
    markCut(figures.output_tokens >= mostTokens ? "It reached “Most tokens”." : "It was ended before the model had finished.");
  }
  fill(byId("answer-about"), authorship(figures), el("p.hint", {}, format.sentences(...reasons(figures))));
  fill(byId("answer-figures"), replyFigures(figures));
}

/** Shows the tokens as they come, and returns the figures that end a whole stream. */
async function showTokens(response, onHeard) {
  const counts = new Map();
  let figures = null;
  for await (const data of events(response, onHeard)) {
    if (data.error) throw new Error(data.error.message);
    for (const { text, source } of data.specllm_tokens ?? []) {
      if (text) byId("tokens").append(el(`span.tone-${source}`, { title: format.source(source) }, text));
      // An upstream's pieces need not be tokens, so they are not counted.
      if (source !== "upstream") counts.set(source, (counts.get(source) ?? 0) + 1);
    }
    const parts = [...counts].map(([tone, value]) => ({ tone, value, label: format.source(tone) }));
    fill(byId("token-legend"), parts.length > 0 && legend(parts, format.number));
    figures = data.specllm ?? figures;
  }
  if (!figures) throw new Error("The engine stopped before the reply ended.");
  return figures;
}

/** Once a reply has begun, what breaks it off is said beside it, for as long as it is shown. */
async function stream(controller) {
  for (const id of ["tokens", "answer-cut", "token-legend", "answer-about", "answer-figures"]) fill(byId(id));
  byId("tokens").classList.remove("cut");
  byId("answer").hidden = true;
  const [sent, { signal }] = [body(), controller];
  let silence = null;
  const expectToHear = () => {
    clearTimeout(silence);
    silence = setTimeout(() => controller.abort(new Error("The engine fell silent.")), SILENCE_MS);
  };
  try {
    const response = await request("POST", "v1/chat/completions", sent, { signal });
    byId("answer").hidden = false;
    expectToHear();
    showEnd(await showTokens(response, expectToHear), sent.max_tokens);
  } catch (error) {
    if (byId("answer").hidden && !signal.aborted) throw error;
    markCut((signal.reason ?? error).message);
  } finally {
    clearTimeout(silence);
  }
}

form.onsubmit = action(async () => {
  if (running) return;
  running = new AbortController();
  drawButtons(engine);
  try {
    await stream(running);
  } finally {
    running = null;
    drawButtons(engine);
  }
});

fields.stop.onclick = () => running.abort(new Error("You stopped it."));
fields.answerer.onchange = redraw;
fields.prompt.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) fields.send.click();
};

const NOT_WANTED = "This engine is set to run with no language model. Choose one under Models.";
const canAnswer = (status) => status.models.length > 0 || status.upstream?.state === "up";

function drawButtons({ status }) {
  fields.send.disabled = Boolean(running) || !canAnswer(status);
  fields.stop.disabled = !running;
}

function drawAnswerers({ models, upstream }) {
  const options = [["", "Automatic"], ...models.map((id) => [id, format.model(id)])];
  fillMenu(fields.answerer, upstream ? [...options, [UPSTREAM, "The upstream"]] : options);
  fields.answerer.parentElement.hidden = !upstream && models.length < 2;
}

export function draw({ status }) {
  if (savedMode !== status.settings.mode) fields.mode.value = savedMode = status.settings.mode;
  drawReading(status);
  drawAnswerers(status);
  drawButtons(engine);
  const goesUp = fields.answerer.value === UPSTREAM;
  fields.mode.disabled = goesUp || !status.models.length;
  const mayGoUp = goesUp || (!fields.answerer.value && status.upstream && status.upstream.use !== "none");
  let hint = mayGoUp && `The prompt may be sent to ${status.settings.upstream}.`;
  if (!canAnswer(status)) hint = status.error ?? (status.model_wanted ? "The model is still loading." : NOT_WANTED);
  fill(byId("ask-hint"), hint);
}
