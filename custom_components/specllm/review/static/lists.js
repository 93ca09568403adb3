// The rows of the three lists. A `view` has the texts, the engine, and what the buttons do.

import { button, element } from "./dom.js";

export function turnRows(view) {
  const { texts, engine } = view;
  if (!engine.turns.length) return [note(engine.keeps_turns ? texts.noTurns : texts.turnsOff)];
  return engine.turns.map((turn) => turnRow(view, turn));
}

export function failureRows(view) {
  const { texts, engine } = view;
  return [
    heading(texts.unknown),
    ...orNote(engine.unknown.map((each) => unknownRow(view, each)), texts.noUnknown),
    heading(texts.alike),
    ...orNote(engine.alike.map((each) => alikeRow(view, each)), texts.noAlike),
  ];
}

export function correctionRows(view) {
  const rows = view.engine.corrections.map((each) => correctionRow(view, each));
  return orNote(rows, view.texts.noCorrections);
}

function turnRow(view, turn) {
  const { texts } = view;
  const facts = [turn.room, texts.routes[turn.route], texts.took(turn.seconds)].filter(Boolean);
  const understood = [
    element("div", {}, request(texts, turn)),
    turn.read_as && element("div", {}, texts.readAs(turn.read_as)),
    turn.words.map((words) => wordsLine(view, words)),
  ];
  return row(
    turn.uid,
    [
      element("h3", { dir: "auto" }, turn.heard),
      element(
        "p",
        { class: "quiet" },
        element("time", { datetime: turn.at }, view.when(turn.at)),
        facts.map((fact) => ["\u00a0· ", element("span", { class: "fact" }, fact)]),
      ),
    ],
    action(texts.correct, turn.heard, () => view.correct({ turn: turn.uid })),
    element(
      "dl",
      {},
      element("dt", {}, texts.understood),
      element("dd", {}, understood),
      element("dt", { class: turn.result }, texts.results[turn.result]),
      element("dd", { dir: "auto" }, turn.reply || texts.noReply),
    ),
  );
}

/** A template's intent, or a kind that is newer than these texts, still gets plain words. */
function request(texts, turn) {
  const topic = turn.kind.split(".")[0];
  const fallback = turn.route === "match" ? texts.ownSentence : texts.kinds.other;
  const kind = texts.kinds[turn.kind] ?? texts.kinds[topic] ?? fallback;
  const isOrder = ["device", "later"].includes(topic);
  const goals = isOrder ? turn.goals.map((goal) => texts.goals[goal]).filter(Boolean) : [];
  return goals.length ? texts.request(kind, goals.join(texts.comma)) : kind;
}

function wordsLine(view, words) {
  const { texts } = view;
  const names = words.taken_for.slice(0, 4).map((id) => view.label(id));
  if (words.count > names.length) names.push(texts.more(words.count - names.length));
  return element(
    "div",
    {},
    element("bdi", {}, texts.quoted(words.text)),
    " → ",
    names.length
      ? names.join(texts.comma)
      : element("span", { class: "problem" }, words.is_place ? texts.noPlace : texts.noDevice),
    words.is_excepted && tag(texts.excepted),
    words.is_taught && tag(texts.taught),
  );
}

function unknownRow(view, { words, count, is_place, turn }) {
  const { texts } = view;
  return row(
    `unknown ${words} ${turn}`,
    [element("h3", { dir: "auto" }, words), element("p", { class: "quiet" }, texts.heardTimes(count))],
    action(texts.correct, words, () => view.correct({ turn, words })),
    element("p", {}, is_place ? texts.placeAdvice : texts.deviceAdvice),
  );
}

function alikeRow(view, { words, count, entities, room_tells, turn }) {
  const { texts } = view;
  const links = entities.map((id) =>
    element(
      "li",
      {},
      button(view.label(id), () => view.showEntity(id), { class: "link" }),
      element("span", { class: "quiet" }, id),
    ),
  );
  return row(
    `alike ${words} ${entities} ${turn}`,
    [
      element("h3", { dir: "auto" }, words),
      element("p", { class: "quiet" }, count ? texts.askedTimes(count) : texts.sameName),
    ],
    action(texts.correct, words, () => view.correct({ turn, words, candidates: entities })),
    element("ul", {}, links),
    element("p", {}, room_tells ? texts.roomAdvice : texts.renameAdvice),
  );
}

function correctionRow(view, correction) {
  const { texts } = view;
  const { uid, words, meant, sentence, is_gone } = correction;
  let meaning = sentence ? texts.standsFor(sentence) : texts.doesNothing;
  if (meant) meaning = texts.means(view.label(meant));
  return row(
    uid,
    [element("h3", { dir: "auto" }, words), element("p", {}, meaning)],
    action(texts.delete, words, () => view.remove(correction)),
    is_gone && element("p", { class: "problem" }, texts.gone),
  );
}

function row(key, title, control, ...rest) {
  const top = element("div", { class: "top" }, element("div", {}, title), control);
  return element("article", { "data-key": key }, top, rest);
}

/** Every row has the same button, so its accessible name also says which row. */
function action(label, subject, onclick) {
  return button(label, onclick, { "aria-label": `${label}: ${subject}` });
}

function tag(text) {
  return [" ", element("span", { class: "tag" }, text)];
}

function heading(text) {
  return element("h2", { "data-key": text }, text);
}

function note(text) {
  return element("p", { class: "empty", "data-key": text }, text);
}

function orNote(rows, text) {
  return rows.length ? rows : [note(text)];
}
