// The mode and why, the upstream, recent speed, and memory.

import { badge, byId, el, fill, fillMenu, redraw } from "./dom.js";
import * as format from "./format.js";
import { readerNote } from "./reading.js";
import { drawSettings } from "./settings.js";
import { isCut, isReply, isUpstreams } from "./state.js";
import { authorship, bar, chart, isRunning, legend, modelJobs, progress, replyFigures, upstreamState } from "./widgets.js";

const charted = byId("charted");
charted.onchange = redraw;

/** What is wrong with the models in use or on their way. A fault that another sentence already holds is said once. */
function faults(status, jobs) {
  const stopped = jobs.filter((job) => !status.models.includes(job.model));
  const unsound = status.failed_models.filter(({ model }) => status.models.includes(model));
  const own = status.error_code === "no_model" ? [] : [status];
  const texts = [...new Set([...own, ...stopped, ...unsound].map(({ error }) => error))].filter(Boolean);
  return texts.filter((text) => !texts.some((other) => other !== text && other.includes(text)));
}

function notices(status) {
  const notice = (kind, ...content) => el(`div.notice.${kind}`, {}, ...content);
  const jobs = [...modelJobs(status).values()];
  const loading = [...jobs, ...status.jobs.filter(({ kind }) => kind === "reader")].filter(isRunning);
  const link = (view, text) => el("a", { href: `#${view}` }, text);
  return [
    status.error_code === "no_model" && notice("warn", "No model is loaded. ", link("models", "Choose one"),
      !status.upstream && ", or ", !status.upstream && link("upstream", "use a bigger machine"), "."),
    ...faults(status, jobs).map((text) => notice("bad", `${text} `, link("models", "Open Models"))),
    ...loading.map((job) => notice("warn", progress(`${job.kind === "reader" ? "The reader" : job.model}, ${job.stage}`, job.progress))),
    ...[status.slow_path, status.draft_error, status.reader.error].map((text) => text && notice("warn", text)),
  ];
}

function memoryParts(memory) {
  const reserved = Math.min(memory.reserve_mb, memory.free_mb);
  const accounted = memory.target_mb + memory.reader_mb + memory.draft_mb + memory.caches_mb;
  return [
    { tone: "weights", label: "Target", value: memory.target_mb },
    { tone: "reader", label: "Reader", value: memory.reader_mb },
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

function headline(status, online) {
  if (!online) return ["Not answering"];
  if (status.model) return [`${format.capital(status.mode)} decoding`, status.reason_text];
  if (status.state !== "ready") return ["Not answering yet"];
  if (status.upstream?.use !== "all") return ["No language model", "As chosen, only the reader runs here."];
  if (status.upstream.error) return ["The upstream has a fault", "No model is loaded here to answer in its place."];
  return ["Answering through the upstream", "No model is loaded here, so nothing answers while it is off."];
}

function drawMode(status, online) {
  const isLocal = online && status.model;
  const facts = [format.model(status.model), status.quant, status.kernel, status.threads && `threads: ${status.threads}`];
  const others = status.models.filter((id) => id !== status.model).map(format.model);
  const drafters = isLocal && status.mode === "speculative" ? status.drafters : [];
  const [mode, reason] = headline(status, online);
  fill(byId("model"), isLocal && facts.filter(Boolean).join(" · "));
  fill(byId("mode"), mode);
  fill(byId("reason"), reason);
  fill(byId("drafters"), drafters.map((name) => el(`li.tone-${name}`, {}, format.source(name))));
  const { reader } = status;
  fill(byId("reader-state"), online && !reader.error && (readerNote(reader) ?? "The reader is ready."));
  fill(byId("other-models"), isLocal && others.length > 0 && `Also loaded: ${others.join(", ")}`);
}

const authorKey = (reply) => `${reply.served_by} ${reply.model}`;
const authorName = (reply) => format.model(reply.model) + (isUpstreams(reply) ? ", on the upstream" : "");

/** The figures of one model at a time: a line through two models' speeds would mean nothing. */
function drawReplies(all) {
  const authors = new Map(all.map((reply) => [authorKey(reply), authorName(reply)]));
  fillMenu(charted, [["", "Whichever answered last"], ...authors]);
  charted.parentElement.hidden = authors.size < 2;
  const replies = all.filter((reply) => authorKey(reply) === (charted.value || authorKey(all.at(-1))));
  const last = replies.at(-1);
  byId("last").hidden = !last;
  fill(byId("last-author"), last && [
    authorship(last), isCut(last) && badge("cut off", "warn"), el("span.hint", {}, format.clock(last.time)),
  ]);
  fill(byId("last-route"), last?.route_text);
  fill(byId("last-reply"), last && replyFigures(last));
  const draw = (id, figure, options) =>
    fill(byId(id), last && el("p.hint", {}, authorName(last)), chart(replies, figure, options));
  draw("throughput", "tokens_per_second", { tone: "model", write: format.rate, empty: "No replies yet." });
  draw("acceptance", "acceptance_rate", {
    tone: "lookup", write: format.percent, top: 1,
    empty: last && isUpstreams(last) ? "It has reported no drafts." : "Nothing has been drafted yet.",
  });
}

export function draw({ status, requests, online }) {
  fill(byId("notices"), online && notices(status));
  drawMode(status, online);
  fill(byId("upstream-now"), online && status.upstream &&
    upstreamState(status, el("a", { href: "#upstream" }, "Change")));
  drawReplies(requests.filter(isReply));
  drawMemory(status);
  drawSettings(status);
}
