// Recent requests, each split into where its time went.

import { badge, byId, el, fill } from "./dom.js";
import * as format from "./format.js";
import { isAbandoned, isCut, isUpstreams } from "./state.js";
import { authorship, bar, legend, reasons } from "./widgets.js";

const write = (ms) => `${format.number(ms)} ms`; // In one unit, so that they can be added.
const CACHE_MISSES = {
  cold: "Cache miss: nothing like this prompt was in the cache.",
  evicted: "Cache miss: this prompt had been dropped to save memory.",
  changed: "Cache miss: part of a cached prompt has changed, so all that follows it was read again.",
};

const localStages = (figures) => [
  ...(figures.upstream_wait_ms ? [{ tone: "upstream", label: "Lost on the upstream", value: figures.upstream_wait_ms }] : []),
  { tone: "queue", label: "Queue", value: figures.queue_ms ?? 0 },
  { tone: "prompt", label: "Prompt", value: figures.prefill_ms ?? 0 },
  { tone: "draft", label: "Draft", value: figures.draft_ms + figures.draft_prefill_ms },
  { tone: "verify", label: "Verify", value: figures.verify_ms ?? 0 },
];

/** Few servers say where their time goes, so these are the two parts that the engine can time. */
function upstreamStages({ ttft_ms, total_ms }) {
  const wait = ttft_ms ?? total_ms;
  return [
    { tone: "prompt", label: "Waiting for the upstream", value: wait },
    { tone: "upstream", label: "Writing", value: total_ms - wait },
  ];
}

/** The parts of the whole time. They are rounded as a running sum, so they add up as shown. */
function stages(figures) {
  const timed = isUpstreams(figures) ? upstreamStages(figures) : localStages(figures);
  const rest = isUpstreams(figures) ? [] : [{ tone: "rest", label: "Other", value: Infinity }];
  let sum = 0;
  return [...timed, ...rest].map((part) => {
    const before = Math.round(sum);
    sum = Math.min(sum + part.value, figures.total_ms);
    return { ...part, value: Math.round(sum) - before };
  });
}

/** An upstream may not count the prompt, nor may a request that was left before it was read. */
function counts({ prompt_tokens, cached_tokens, output_tokens, error }) {
  if (error && !prompt_tokens && !output_tokens) return null;
  const [prompt, cached, out] = [prompt_tokens, cached_tokens, output_tokens].map((n) => format.number(n ?? 0));
  return prompt_tokens ? `${prompt} prompt tokens, ${cached} of them cached; ${out} out.` : `Tokens out: ${out}.`;
}

function row(figures, longest) {
  // A request that failed has only the stages that it reached.
  const parts = stages(figures).filter(({ value }) => value > 0 || !figures.error);
  const { cache_miss, priority, error } = figures;
  return el("li", {},
    el("div.spread", {},
      el("div.group", {},
        el("h3", {}, write(figures.total_ms)),
        authorship(figures),
        priority && priority !== "normal" && badge(priority),
        cache_miss && badge("cache miss", "warn"),
        error && badge("failed", "bad"),
        isCut(figures) && badge("cut off", "warn"),
        isAbandoned(figures) && badge("abandoned", "warn")),
      el("span.hint", {}, format.clock(figures.time))),
    error && el("p.error", {}, error),
    parts.some(({ tone }) => tone !== "rest") && [bar(parts, write, longest), legend(parts, write)],
    el("p.hint", {}, format.sentences(counts(figures), CACHE_MISSES[cache_miss], ...reasons(figures))));
}

export function draw({ requests }) {
  const longest = Math.max(...requests.map((figures) => figures.total_ms));
  const rows = requests.map((figures) => row(figures, longest)).reverse();
  fill(byId("request-list"), rows.length ? rows : el("li.hint", {}, "No requests yet."));
}
