// The dialog that makes a correction. It is built once, so new turns behind it change nothing.

import { button, element, fold } from "./dom.js";

const MOST_CHOICES = 50;
const MODES = ["meant", "sentence", "nothing"];

export class CorrectionForm {
  #texts;
  #save;
  #choices;
  #mode = "meant";
  #chosen = null;
  #isSaving = false;
  #fields = {};
  #parts = {};

  /**
   * `start` may have a `turn`, the `words` to begin with, and the IDs of their `candidates`.
   * `save` is given the correction's fields, and throws an error in words fit to show.
   */
  constructor(texts, engine, start, save) {
    this.#texts = texts;
    this.#save = save;
    this.#choices = choicesOf(texts, engine);
    this.heard = start.turn?.heard ?? "";
    this.offers = offersOf(start);
    this.candidates = start.candidates ?? [];
    this.dialog = this.#build(start.words ?? this.offers[0]?.text ?? "");
    this.#setMode(this.heard && !this.offers.length && !start.words ? "sentence" : "meant");
    this.#list();
  }

  open(parent) {
    parent.append(this.dialog);
    this.dialog.showModal();
    const { words, search, sentence } = this.#fields;
    (this.#mode === "sentence" ? sentence : words.value ? search : words).focus();
  }

  #build(words) {
    const texts = this.#texts;
    const relist = { oninput: () => this.#list() };
    const modes = MODES.map((mode) =>
      radio("mode", mode, () => this.#setMode(mode), texts.modes[mode]),
    );
    const offers = this.offers.map(({ text }) =>
      button(text, () => this.#useWords(text), { class: "chip" }),
    );
    const parts = (this.#parts = {
      modes: element("fieldset", {}, element("legend", {}, texts.whatWasMeant), modes),
      list: element("div", { class: "choices", role: "radiogroup", "aria-label": texts.fields.search }),
      status: element("p", { class: "quiet", role: "status" }),
      error: element("p", { class: "error", role: "alert" }),
      hint: element("p", { class: "quiet" }),
      heard: this.#field("heard", this.heard),
      sentence: this.#field("sentence", "", { placeholder: texts.sentenceExample }),
    });
    parts.meant = element(
      "div",
      { class: "stack" },
      this.#field("words", words, relist),
      offers.length > 1 &&
        element("div", { class: "chips", role: "group", "aria-label": texts.offers }, offers),
      this.#field("search", "", {
        ...relist,
        type: "search",
        placeholder: texts.search,
        onkeydown: (event) => this.#leaveSearch(event),
      }),
      parts.list,
      parts.status,
    );
    const form = element(
      "form",
      { onsubmit: (event) => this.#submit(event) },
      element("h2", { id: "form-title" }, this.heard ? texts.correctTurn : texts.add),
      element(
        "div",
        { class: "stack body" },
        this.heard && element("blockquote", { dir: "auto" }, this.heard),
        [parts.modes, parts.hint, parts.meant, parts.heard, parts.sentence],
      ),
      parts.error,
      element(
        "footer",
        {},
        button(texts.cancel, () => this.dialog.close()),
        element("button", { class: "primary" }, texts.save),
      ),
    );
    const onclose = () => this.dialog.remove();
    // A letter typed on a radio button would otherwise set off Home Assistant's own shortcuts.
    const onkeydown = (event) => event.stopPropagation();
    return element("dialog", { "aria-labelledby": "form-title", onclose, onkeydown }, form);
  }

  #field(name, value, attributes = {}) {
    const input = element("input", { name, value, dir: "auto", autocomplete: "off", ...attributes });
    this.#fields[name] = input;
    return element("label", { class: "field" }, this.#texts.fields[name], input);
  }

  #setMode(mode) {
    const { modes, meant, heard, sentence, hint, error } = this.#parts;
    this.#mode = mode;
    modes.querySelector(`[value=${mode}]`).checked = true;
    meant.hidden = mode !== "meant";
    heard.hidden = mode === "meant";
    sentence.hidden = mode !== "sentence";
    hint.textContent = this.#texts.hints[mode];
    error.textContent = "";
  }

  #useWords(text) {
    this.#fields.words.value = text;
    this.#list();
  }

  /** The reader's candidates come first. What is chosen stays in sight, whatever is searched for. */
  #list() {
    const texts = this.#texts;
    const offer = this.offers.find(({ text }) => text === this.#fields.words.value);
    const suggested = [...this.candidates, ...(offer?.candidates ?? [])];
    const wantsPlace = Boolean(offer?.is_place);
    const rank = ({ id, isPlace }) =>
      suggested.includes(id) ? suggested.indexOf(id) - suggested.length : Number(isPlace !== wantsPlace);
    const terms = fold(this.#fields.search.value).split(/\s+/).filter(Boolean);
    const found = this.#choices
      .filter((choice) => terms.every((term) => choice.searched.includes(term)))
      .sort((a, b) => rank(a) - rank(b));
    const shown = found.slice(0, MOST_CHOICES);
    if (this.#chosen && !shown.includes(this.#chosen)) shown.push(this.#chosen);
    this.#parts.list.replaceChildren(...shown.map((each) => this.#choice(each, rank(each) < 0)));
    this.#parts.list.scrollTop = 0;
    const rest = found.length - MOST_CHOICES;
    this.#parts.status.textContent = rest > 0 ? texts.searchMore(rest) : found.length ? "" : texts.noMatch;
  }

  #choice(choice, isSuggested) {
    const label = element(
      "span",
      {},
      choice.name,
      isSuggested && [" ", element("span", { class: "tag" }, this.#texts.suggested)],
      element("span", { class: "quiet detail" }, choice.detail),
    );
    const choose = () => {
      this.#chosen = choice;
      this.#parts.error.textContent = "";
    };
    return radio("meant", choice.id, choose, label, choice === this.#chosen);
  }

  /** Enter and the down arrow go to the first match, unless they belong to an input method. */
  #leaveSearch(event) {
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const first = this.#parts.list.querySelector("input");
    first?.focus();
    first?.click();
  }

  #correction() {
    const { words, heard, sentence } = this.#fields;
    if (this.#mode === "nothing") return { words: heard.value, sentence: "" };
    if (this.#mode === "meant") {
      if (!this.#chosen) throw new Error(this.#texts.errors.no_meaning);
      return { words: words.value, meant: this.#chosen.id };
    }
    // An empty sentence would be saved as one that asks for nothing.
    if (!sentence.value.trim()) throw new Error(this.#texts.errors.no_sentence);
    return { words: heard.value, sentence: sentence.value };
  }

  async #submit(event) {
    event.preventDefault();
    if (this.#isSaving) return;
    this.#isSaving = true;
    this.#parts.error.textContent = "";
    try {
      await this.#save(this.#correction());
      this.dialog.close("saved");
    } catch (error) {
      this.#parts.error.textContent = error.message;
    } finally {
      this.#isSaving = false;
    }
  }
}

function radio(name, value, onchange, label, checked = false) {
  const input = element("input", { type: "radio", name, value, checked, onchange });
  return element("label", { class: "option" }, input, label);
}

/** Only words that were heard are worth correcting. Those that fit worst come first. */
function offersOf({ turn }) {
  const heard = (turn?.words ?? []).filter(({ text }) => fold(turn.heard).includes(fold(text)));
  const unique = new Map(heard.map((words) => [words.text, words]));
  return [...unique.values()].sort((a, b) => a.fit - b.fit);
}

function choicesOf(texts, engine) {
  const entities = engine.entities.map(({ id, name, area, aliases }) => ({
    id,
    name,
    isPlace: false,
    detail: [area, id].filter(Boolean).join(" · "),
    searched: fold([name, area, id, ...aliases].join(" ")),
  }));
  const places = engine.places.map(({ id, name, is_floor }) => {
    const detail = is_floor ? texts.floor : texts.area;
    return { id, name, isPlace: true, detail, searched: fold(`${name} ${detail}`) };
  });
  const { compare } = new Intl.Collator(texts.language);
  return [...entities, ...places].sort((a, b) => compare(a.name, b.name));
}
