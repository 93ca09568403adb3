// Starts benchmark runs, and shows their results.

import { get, request } from "./api.js";
import { badge, byId, el, fill, redraw } from "./dom.js";
import * as format from "./format.js";
import { action } from "./problems.js";
import { bar, progress } from "./widgets.js";

const POLL_MS = 1000;
const form = byId("new-run");
const finished = new Map(); // Whole runs by id: these never change.
let chosen = null;
let poll = null;

function options() {
  const data = new FormData(form);
  const body = {};
  const prompts = data.get("prompts").split("\n").filter((line) => line.trim());
  if (prompts.length) body.prompts = prompts;
  else body.workloads = data.getAll("workloads");
  for (const name of ["max_tokens", "repeats"]) {
    if (data.get(name)) body[name] = Number(data.get(name));
  }
  for (const name of ["depths", "temperatures"]) {
    const values = data.get(name).split(/[\s,]+/).filter(Boolean);
    if (values.length) body[name] = values.map(Number);
  }
  if (body.workloads?.length === 0) throw new Error("Tick a workload, or give your own prompts.");
  return body;
}

form.onsubmit = action(async () => {
  await request("POST", "api/bench", options());
  chosen = null;
  redraw();
});

/** A plain link could not carry the token, so the report is fetched and then saved. */
async function saveReport(id) {
  const href = URL.createObjectURL(await (await request("GET", `api/bench/${id}/report`)).blob());
  el("a", { href, download: `specllm-bench-${id}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function table({ sides }) {
  const best = Math.max(...sides.map((side) => side.speedup));
  const overall = (name, write) => ({ figures }) => write(figures[name]?.overall ?? figures[name]?.median);
  const columns = {
    "Speed-up": (side) => format.times(side.speedup),
    "": (side) =>
      bar([{ tone: side.drafter, label: "Speed-up", value: side.speedup }], format.times, best),
    "Whole reply": overall("latency_ms", format.milliseconds),
    "First token": overall("ttft_ms", format.milliseconds),
    "Throughput": overall("tokens_per_second", format.rate),
    "Drafts accepted": overall("acceptance_rate", format.percent),
    "Same text": (side) => (side.identical ? "yes" : "no"),
  };
  const heads = ["Decoding", ...Object.keys(columns)].map((name) => el("th", { scope: "col" }, name));
  const rows = sides.map((side) => el("tr", {},
    el("th", { scope: "row", title: side.verdict ?? "" }, format.decoding(side, sides)),
    Object.values(columns).map((cell) => el("td", {}, cell(side)))));
  return el("div.scroll", { tabIndex: 0, role: "region", ariaLabel: "Results" },
    el("table", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows)));
}

const explanation = ({ sides }) => ("overall" in sides[0].figures.latency_ms
  ? "Times are averages. The speed-up is Plain's whole reply over the row's. Throughput leaves out reading the prompt."
  : "An earlier version made this run, and kept only medians. The speed-up compares total times, so it may differ from them.");

function card(run, open, isNewest) {
  const button = (label, work) =>
    el("button", { id: `${label} ${run.id}`, onclick: action(work) }, label);
  const results = open && finished.get(run.id).results;
  const choose = () => {
    chosen = run.id;
    redraw();
  };
  const cancel = () => request("POST", `api/bench/${run.id}/cancel`).finally(redraw);
  return el("article.card", {},
    el("div.spread", {},
      el("p.hint", {}, `${format.date(run.time)} · ${format.model(run.model)}`),
      run.state === "cancelled" && badge("cancelled"),
      run.state === "failed" && badge("failed", "bad")),
    run.state === "running" && [progress("Measuring", run.progress), button("Cancel", cancel)],
    run.verdict && el("p", {}, el("b", {}, run.verdict)),
    run.state !== "cancelled" && run.error && el(isNewest ? "p.error" : "p.hint", {}, run.error),
    results && [table(results), ...[explanation(results), ...results.notes].map((note) => el("p.hint", {}, note))],
    run.state === "done" &&
      (open ? button("Save the full report", () => saveReport(run.id)) : button("Show results", choose)));
}

export async function draw({ status }) {
  const { runs } = await get("api/bench");
  const running = runs.some(({ state }) => state === "running");
  const open = runs.find(({ id, state }) => state === "done" && (chosen ?? id) === id);
  if (open && !finished.has(open.id)) finished.set(open.id, await get(`api/bench/${open.id}`));
  form.elements.run.disabled = running || !status.model;
  byId("needs-model").hidden = Boolean(status.model);
  fill(byId("runs"), runs.map((run, at) => card(run, run === open, at === 0)));
  clearTimeout(poll);
  if (running) poll = setTimeout(redraw, POLL_MS);
}
