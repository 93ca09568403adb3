// Has the reader read a sentence, and shows its spans in colour, with the odds.

import { json, request } from "./api.js";
import { badge, byId, el, fill } from "./dom.js";
import * as format from "./format.js";
import { action } from "./problems.js";

const TONES = {
  target: "model", place: "lookup", except_target: "corrected", except_place: "corrected", quantity: "grammar",
  value: "self", time: "head", end: "head", length: "head", repeat: "head", which: "grammar",
};
const form = byId("read");
const fields = form.elements;
const tone = (span) => `tone-${TONES[span.name] ?? "prediction"}`;
const label = (name) => name.replace("_", " ");

/** Offsets count code points, and JavaScript's strings do not. */
function coloured(text, spans) {
  const letters = [...text];
  const between = (start, end) => letters.slice(start, end).join("");
  const pieces = spans.flatMap((span, at) => [
    between(spans[at - 1]?.end ?? 0, span.start),
    el(`span.${tone(span)}`, { title: label(span.name) }, span.text),
  ]);
  return [...pieces, between(spans.at(-1)?.end ?? 0)];
}

function spanRow(span, clause) {
  const found = { ...span.meaning, ...clause.fields[span.name] };
  const meanings = Object.entries(found).map(([key, value]) => `${key}: ${value}`).join(", ");
  return el(`li.${tone(span)}`, {}, `${label(span.name)} `, el("b", {}, span.text),
    ` ${format.percent(span.odds)}`, meanings && ` (${meanings})`);
}

function clauseRow(clause) {
  const named = ["role", "goal", "aspect"].filter((head) => !["do", "none"].includes(clause[head]));
  return el("li", {},
    named.length > 0 && el("h3", {},
      named.map((head) => `${clause[head]} ${format.percent(clause.odds[head])}`).join(" · ")),
    el("ul.legend", {}, clause.spans.map((span) => spanRow(span, clause))),
    clause.unreadable && el("p.error", {}, `${format.capital(clause.unreadable)}.`));
}

form.onsubmit = action(async () => {
  const text = fields.text.value;
  byId("reading").hidden = true;
  const body = { text, language: fields.language.value.trim(), asked: fields.asked.value };
  const reading = await json(await request("POST", "api/read", body));
  const kinds = Object.entries(reading.kinds).map(([kind, odds]) => `${kind} ${format.percent(odds)}`);
  fill(byId("reading-kind"), el("h3", {}, reading.kind),
    reading.sure ? badge("sure", "good") : badge("unsure", "warn"),
    el("span.hint", {}, `${format.percent(reading.confidence)} that all of it is right`));
  fill(byId("reading-text"), coloured(text, reading.clauses.flatMap((clause) => clause.spans)));
  fill(byId("reading-clauses"), reading.clauses.map(clauseRow));
  fill(byId("reading-kinds"), `Likeliest kinds: ${kinds.join(", ")}`);
  byId("reading").hidden = false;
});
fields.language.value = navigator.language;

/** What to say of a reader that is not ready. */
export function readerNote({ state, error }) {
  if (state === "ready") return null;
  return error ?? (state === "off" ? "The reader is switched off." : `The reader is still ${state}.`);
}

export function drawReading({ reader }) {
  fields.read.disabled = reader.state !== "ready";
  fill(byId("read-hint"), readerNote(reader));
}
