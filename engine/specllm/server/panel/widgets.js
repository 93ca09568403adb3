// Bars, legends and charts that several views share. A part is `{tone, label, value}`.

import { badge, el } from "./dom.js";
import * as format from "./format.js";
import { isUpstreams } from "./state.js";

const UPSTREAM_STATES = { up: ["connected", "good"], down: ["not available", "warn"], checking: ["checking"] };
const UPSTREAM_USES = {
  all: "Requests go there first. A model on this machine, if there is one, still makes the voice agent's decisions.",
  heavy: "AI Tasks and long requests go there first.",
  none: "Only a request that asks for it goes there.",
};

export function legend(parts, write) {
  const items = parts.map(({ tone, label, value }) =>
    el(`li.tone-${tone}`, {}, label, write && el("b", {}, ` ${write(value)}`)));
  return el("ul.legend", {}, items);
}

/** The parts side by side, in a bar whose full width stands for `whole`. */
export function bar(parts, write, whole) {
  const shown = parts.filter(({ value }) => value > 0);
  const describe = ({ label, value }) => `${label} ${write(value)}`;
  const pieces = shown.map((part) => {
    const piece = el(`span.tone-${part.tone}`, { title: describe(part) });
    piece.style.flexBasis = `${(100 * part.value) / whole}%`;
    return piece;
  });
  return el("div.bar", { role: "img", ariaLabel: shown.map(describe).join(", ") }, pieces);
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** One figure of each reply, oldest first, on a scale from zero to `top`. */
export function chart(replies, figure, { tone, write, top, empty }) {
  const shown = replies.filter((reply) => reply[figure] != null);
  if (!shown.length) return el("p.hint", {}, empty);
  const values = shown.map((reply) => reply[figure]);
  top ??= 10 * Math.ceil(Math.max(1, ...values) / 10);
  const x = (index) => (values.length > 1 ? (100 * index) / (values.length - 1) : 100);
  const points = values.map((value, index) => `${x(index)} ${100 - (100 * value) / top}`);
  const line = `M${points.join("L")}`;
  const label = `${values.length} replies, the last at ${write(values.at(-1))}`;
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("path", { class: "grid", d: "M0 0H100M0 50H100M0 100H100" }),
    svg("path", { class: "area", d: `${line}V100H${x(0)}Z` }),
    svg("path", { d: line }),
    svg("path", { class: "dots", d: points.map((point) => `M${point}h0`).join("") }),
  );
  const spans = (texts) => texts.map((text) => el("span", {}, text));
  return el(`div.chart.tone-${tone}`, {},
    el("div.scale", {}, spans([top, top / 2, 0].map(write))),
    plot,
    el("div.span", {}, spans([shown[0].time, shown.at(-1).time].map(format.clock))));
}

/** Who wrote a reply, and how. */
export function authorship(reply) {
  // An upstream may draft without reporting it, and a request that wrote nothing used neither mode.
  const isPlain = !isUpstreams(reply) && reply.output_tokens > 0;
  return el("span.group", {},
    reply.model && el("span.model", { title: reply.model }, format.model(reply.model)),
    isUpstreams(reply) ? badge("upstream", "tone-upstream") : reply.route_text && badge("this machine"),
    reply.mode === "speculative" ? badge("speculative", "good") : isPlain && badge("plain"));
}

/** Why it was answered there, and in that mode. The reason `upstream` would only repeat the badge. */
export const reasons = (reply) => [reply.route_text, reply.reason !== "upstream" && reply.reason_text];

export function upstreamState({ upstream, settings }, ...more) {
  const isUp = upstream.state === "up";
  const state = isUp && upstream.error ? ["has a fault", "bad"] : UPSTREAM_STATES[upstream.state];
  return el("div.card", {},
    el("div.group.title", {}, el("h2", {}, "Upstream"), badge(...state), more),
    el("p", {}, isUp && `${format.model(upstream.model)} on ${format.server(upstream.server)}, at `, settings.upstream),
    upstream.error && el("p.error", {}, upstream.error),
    el("p.hint", {}, upstream.state === "down" ? "It is used again as soon as it can answer." : UPSTREAM_USES[upstream.use]));
}

export function replyFigures(reply) {
  const figures = {
    "Throughput": format.rate(reply.tokens_per_second),
    ...(reply.mode === "speculative" && {
      "Speed-up over plain": format.times(reply.speedup),
      "Drafts accepted": format.percent(reply.acceptance_rate),
    }),
    "First token": format.duration(reply.ttft_ms),
    "Whole reply": format.duration(reply.total_ms),
  };
  return Object.entries(figures).map(([name, value]) =>
    el("div", {}, el("dt", {}, name), el("dd", {}, value)));
}

export const isRunning = (job) => !["done", "failed", "cancelled"].includes(job.stage);

/** The latest load or download of each model. A later success hides an earlier failure. */
export function modelJobs({ jobs }) {
  const own = jobs.filter(({ kind }) => kind === "load" || kind === "download");
  const inOrder = [...own.filter((job) => !isRunning(job)), ...own.filter(isRunning)];
  return new Map(inOrder.map((job) => [job.model, job]));
}

export function progress(label, fraction) {
  const known = fraction != null;
  return el("div", {},
    el("p.hint", {}, known ? `${label}: ${format.percent(fraction)}` : label),
    el("progress", { ariaLabel: label, ...(known && { value: fraction }) }));
}
