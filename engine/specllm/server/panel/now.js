// The mode and why, recent speed, memory, and the settings.

import { get, request } from "./api.js";
import { action, byId, el, fill, redraw } from "./dom.js";
import * as format from "./format.js";
import { bar, chart, isRunning, legend, progress, replyFigures } from "./widgets.js";

const settings = byId("settings");
const valueKey = (input) => (input.type === "checkbox" ? "checked" : "value");

settings.onchange = action(({ target }) =>
  request("PATCH", "api/settings", { [target.name]: target[valueKey(target)] }).finally(redraw));

function notices(status) {
  const notice = (kind, ...content) => el(`div.notice.${kind}`, {}, ...content);
  const loading = status.jobs.filter((job) => job.kind === "load" && isRunning(job));
  return [
    status.error_code === "no_model"
      ? notice("warn", "No model is loaded. ", el("a", { href: "#models" }, "Choose one"))
      : status.error && notice("bad", status.error),
    ...loading.map((job) => notice("warn", progress(`${job.model}, ${job.stage}`, job.progress))),
    ...[status.slow_path, status.draft_error].map((text) => text && notice("warn", text)),
  ];
}

function memoryParts(memory) {
  const reserved = Math.min(memory.reserve_mb, memory.free_mb);
  const accounted = memory.target_mb + memory.draft_mb + memory.caches_mb;
  return [
    { tone: "weights", label: "Target", value: memory.target_mb },
    { tone: "draft", label: "Draft", value: memory.draft_mb },
    { tone: "caches", label: "Caches", value: memory.caches_mb },
    { tone: "runtime", label: "Rest of the engine", value: Math.max(0, memory.engine_mb - accounted) },
    { tone: "other", label: "Other apps", value: memory.other_apps_mb },
    { tone: "free", label: "Spare", value: memory.free_mb - reserved },
    { tone: "reserve", label: "Reserve", value: reserved },
  ];
}

function drawMemory({ memory, memory_pressure }) {
  const parts = memoryParts(memory);
  const summary = `${format.size(memory.free_mb)} free of ${format.size(memory.total_mb)}, ` +
    `and ${format.size(memory.reserve_mb)} is to stay free.`;
  fill(byId("memory"),
    el(memory_pressure ? "p.error" : "p.hint", {}, memory_pressure && "Memory is short. ", summary),
    bar(parts, format.size, memory.total_mb),
    legend(parts, format.size));
}

function training(job) {
  if (!job) return null;
  if (isRunning(job)) return progress(`Draft head, ${job.stage}`, job.progress);
  return el(job.error ? "p.error" : "p.hint", {}, job.error ?? `Last training: ${job.stage}.`);
}

function drawMode(status) {
  const ready = status.state === "ready";
  const facts = [status.model, status.quant, status.kernel, status.threads && `threads: ${status.threads}`];
  fill(byId("model"), ready && facts.filter(Boolean).join(" · "));
  fill(byId("mode"), ready ? `${format.capital(status.mode)} decoding` : "Not answering yet");
  fill(byId("reason"), ready && status.reason_text);
  fill(byId("drafters"), status.drafters.map((name) => el(`li.tone-${name}`, {}, format.source(name))));
}

export async function draw({ status, replies }) {
  fill(byId("notices"), notices(status));
  drawMode(status);
  fill(byId("last-reply"), replies.length > 0 && replyFigures(replies.at(-1)));
  fill(byId("throughput"), chart(replies, "tokens_per_second", {
    tone: "model", write: format.rate, empty: "No replies yet.",
  }));
  fill(byId("acceptance"), chart(replies, "acceptance_rate", {
    tone: "lookup", write: format.percent, top: 1, empty: "Nothing has been drafted yet.",
  }));
  drawMemory(status);
  fill(byId("training"), training(status.jobs.findLast((job) => job.kind === "train")));
  const values = await get("api/settings");
  for (const input of settings.elements) {
    // Setting even the same value would move the highlight of an open menu.
    if (input[valueKey(input)] !== values[input.name]) input[valueKey(input)] = values[input.name];
  }
}
