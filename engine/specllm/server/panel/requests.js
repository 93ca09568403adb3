// Recent requests, each split into where its time went.

import { badge, byId, el, fill } from "./dom.js";
import * as format from "./format.js";
import { bar, legend } from "./widgets.js";

const CACHE_MISSES = {
  cold: "Cache miss: nothing like this prompt had been read before.",
  evicted: "Cache miss: this prompt had been dropped to save memory.",
  changed: "Cache miss: the prompt differs early on from the cached one.",
};

function stages(reply) {
  const parts = [
    { tone: "queue", label: "Queue", value: reply.queue_ms },
    { tone: "prompt", label: "Prompt", value: reply.prefill_ms },
    { tone: "draft", label: "Draft", value: reply.draft_ms + reply.draft_prefill_ms },
    { tone: "verify", label: "Verify", value: reply.verify_ms },
  ];
  // Sampling, and the time that a background request spent giving way.
  const rest = reply.total_ms - parts.reduce((sum, { value }) => sum + value, 0);
  return [...parts, { tone: "rest", label: "Other", value: Math.max(0, rest) }];
}

function row(reply, longest) {
  const parts = stages(reply);
  const counts = `${format.number(reply.prompt_tokens)} prompt tokens, ` +
    `${format.number(reply.cached_tokens)} of them cached; ${format.number(reply.output_tokens)} out.`;
  return el("li", {},
    el("div.spread", {},
      el("div.group", {},
        el("h3", {}, format.duration(reply.total_ms)),
        badge(reply.mode, reply.mode === "speculative" && "good"),
        reply.priority !== "normal" && badge(reply.priority),
        reply.cache_miss && badge("cache miss", "warn")),
      el("span.hint", {}, format.clock(reply.time))),
    bar(parts, format.duration, longest),
    legend(parts, format.duration),
    el("p.hint", {}, [counts, CACHE_MISSES[reply.cache_miss], reply.reason_text].join(" ")));
}

export function draw({ replies }) {
  const longest = Math.max(...replies.map((reply) => reply.total_ms));
  const rows = replies.map((reply) => row(reply, longest)).reverse();
  fill(byId("request-list"), rows.length ? rows : el("li.hint", {}, "No requests yet."));
}
