// Sends a prompt, and colours each token of the reply by where it came from.

import { events, request } from "./api.js";
import { action, byId, el, fill } from "./dom.js";
import * as format from "./format.js";
import { legend, replyFigures } from "./widgets.js";

const form = byId("ask");
const fields = form.elements;
let running = null;

async function stream(signal) {
  const response = await request("POST", "v1/chat/completions", {
    messages: [{ role: "user", content: fields.prompt.value }],
    temperature: fields.temperature.valueAsNumber,
    max_tokens: fields.max_tokens.valueAsNumber,
    stream: true,
    specllm: { mode: fields.mode.value, trace: true },
  }, signal);
  for (const id of ["tokens", "token-legend", "answer-figures"]) fill(byId(id));
  byId("answer").hidden = false;
  const counts = new Map();
  for await (const { data } of events(response)) {
    if (data.error) throw new Error(data.error.message);
    for (const { text, source } of data.specllm_tokens ?? []) {
      byId("tokens").append(el(`span.tone-${source}`, { title: format.source(source) }, text));
      counts.set(source, (counts.get(source) ?? 0) + 1);
    }
    const parts = [...counts].map(([tone, value]) => ({ tone, value, label: format.source(tone) }));
    fill(byId("token-legend"), legend(parts, format.number));
    if (data.specllm) fill(byId("answer-figures"), replyFigures(data.specllm));
  }
}

form.onsubmit = action(async () => {
  if (running) return running.abort();
  running = new AbortController();
  fields.send.textContent = "Stop";
  try {
    await stream(running.signal);
  } catch (error) {
    if (!running.signal.aborted) throw error;
  } finally {
    running = null;
    fields.send.textContent = "Send";
  }
});

fields.prompt.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};

export function draw({ status }) {
  fields.send.disabled = status.state !== "ready" && !running;
}
