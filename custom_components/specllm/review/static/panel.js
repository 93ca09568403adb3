// The administrators' page. Home Assistant sets `hass` and `narrow` on it.

import { button, element, fire, setText, update } from "./dom.js";
import { CorrectionForm } from "./form.js";
import { correctionRows, failureRows, turnRows } from "./lists.js";
import { STYLES } from "./styles.js";
import { textsFor } from "./texts.js";

const POLL_MS = 2000;
const TABS = { turns: turnRows, failing: failureRows, corrections: correctionRows };

class ReviewPanel extends HTMLElement {
  #hass;
  #narrow = false;
  #texts;
  #parts;
  #review;
  #entryId;
  #tab = "turns";
  #timer;
  #asked = 0;
  #waiting = 0;

  constructor() {
    super();
    this.attachShadow({ mode: "open" });
  }

  set hass(hass) {
    this.#hass = hass;
    const texts = textsFor(hass.language);
    if (texts !== this.#texts) {
      this.#texts = texts;
      this.#build();
      this.#render();
      this.#poll();
    }
    this.#showMenu();
  }

  set narrow(narrow) {
    this.#narrow = narrow;
    this.#showMenu();
  }

  connectedCallback() {
    this.#timer = setInterval(() => this.#poll(), POLL_MS);
    this.#poll();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
    this.shadowRoot.querySelector("dialog")?.remove();
  }

  get #engine() {
    const engines = this.#review?.engines ?? [];
    return engines.find((each) => each.entry_id === this.#entryId) ?? engines[0];
  }

  #showMenu() {
    if (!this.#parts) return;
    this.#parts.menu.hidden = !this.#narrow && this.#hass.dockedSidebar !== "always_hidden";
  }

  #build() {
    const texts = this.#texts;
    const icon = element("ha-icon", { icon: "mdi:menu" });
    const parts = (this.#parts = {
      menu: button(icon, () => fire(this, "hass-toggle-menu"), { class: "menu", "aria-label": texts.menu }),
      engines: element("select", { onchange: (event) => this.#chooseEngine(event.target.value) }),
      notice: element("p", { class: "empty", role: "status" }, texts.loading),
      error: element("p", { class: "error", role: "alert" }),
      keep: element("input", {
        type: "checkbox",
        role: "switch",
        onchange: (event) => this.#act("turns/keep", { on: event.target.checked }),
      }),
      memory: element("p", { class: "quiet" }),
      room: element("span", { class: "quiet" }),
      rows: element("div", { class: "stack rows" }),
      tabs: Object.keys(TABS).map((tab) =>
        button("", () => this.#chooseTab(tab), { role: "tab", id: tab, "aria-controls": "shown" }),
      ),
    });
    parts.engine = element("label", { class: "field" }, texts.engine, parts.engines);
    parts.tools = {
      turns: element(
        "div",
        { class: "tools" },
        element("label", { class: "option" }, parts.keep, texts.keep),
        button(texts.erase, () => this.#act("turns/erase")),
        parts.memory,
      ),
      corrections: element("div", { class: "tools" }, parts.room, button(texts.add, () => this.#correct({}))),
    };
    const tools = Object.values(parts.tools);
    parts.shown = element("section", { id: "shown", role: "tabpanel", class: "stack" }, tools, parts.error, parts.rows);
    const tabs = element("div", { role: "tablist", onkeydown: (event) => this.#moveTab(event) }, parts.tabs);
    parts.content = element("div", { class: "stack" }, parts.engine, tabs, parts.shown);
    this.lang = texts.language;
    this.shadowRoot.replaceChildren(
      element("style", {}, STYLES),
      element("header", {}, parts.menu, element("h1", {}, texts.title)),
      element("main", { class: "stack" }, parts.notice, parts.content),
    );
  }

  #render() {
    const [parts, texts, engine] = [this.#parts, this.#texts, this.#engine];
    parts.content.hidden = !engine;
    if (!engine) return;
    const { engines, limits } = this.#review;
    const option = ({ entry_id, title }) => element("option", { value: entry_id, "data-key": entry_id }, title);
    update(parts.engines, engines.map(option));
    parts.engines.value = engine.entry_id;
    parts.engine.hidden = engines.length < 2;
    const counts = { failing: engine.unknown.length + engine.alike.length, corrections: engine.corrections.length };
    for (const tab of parts.tabs) {
      setText(tab, texts.tabs[tab.id] + (counts[tab.id] ? `\u00a0(${counts[tab.id]})` : ""));
      tab.setAttribute("aria-selected", tab.id === this.#tab);
      tab.tabIndex = tab.id === this.#tab ? 0 : -1;
    }
    parts.shown.setAttribute("aria-labelledby", this.#tab);
    for (const [tab, tools] of Object.entries(parts.tools)) tools.hidden = tab !== this.#tab;
    parts.keep.checked = engine.keeps_turns;
    setText(parts.memory, texts.memory(limits.turns));
    setText(parts.room, texts.room(counts.corrections, limits.corrections));
    update(parts.rows, TABS[this.#tab](this.#view(engine)));
  }

  #view(engine) {
    const texts = this.#texts;
    const labels = new Map([
      ...engine.places.map(({ id, name }) => [id, name]),
      ...engine.entities.map(({ id, name, area }) => [id, area ? texts.inArea(name, area) : name]),
    ]);
    return {
      texts,
      engine,
      label: (id) => labels.get(id) ?? id,
      when: timeFormat(this.#hass),
      correct: (start) => this.#correct(start),
      remove: (correction) => this.#remove(correction),
      showEntity: (entityId) => fire(this, "hass-more-info", { entityId }),
    };
  }

  #chooseEngine(entryId) {
    this.#entryId = entryId;
    this.#chooseTab(this.#tab);
  }

  #chooseTab(tab) {
    this.#tab = tab;
    this.#parts.error.textContent = "";
    this.#render();
  }

  #moveTab(event) {
    const { tabs } = this.#parts;
    const at = tabs.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tab = tabs.at(to % tabs.length);
    tab.focus();
    this.#chooseTab(tab.id);
  }

  #poll() {
    if (this.#hass && this.isConnected && !document.hidden && !this.#waiting) this.#refresh();
  }

  /** An answer that a later request has overtaken is dropped. */
  async #refresh() {
    const asked = ++this.#asked;
    this.#waiting++;
    try {
      const review = await this.#send("review", { stamp: this.#review?.stamp });
      if (asked !== this.#asked) return;
      if (review.engines) {
        this.#review = review;
        this.#render();
      }
      setText(this.#parts.notice, this.#engine ? "" : this.#texts.noEngine);
    } catch (error) {
      setText(this.#parts.notice, error.message);
    } finally {
      this.#waiting--;
    }
  }

  /** Throws an error in the page's own language. A lost connection has a number for its code. */
  async #send(command, fields) {
    try {
      return await this.#hass.callWS({ type: `specllm/${command}`, ...fields });
    } catch (error) {
      const { errors } = this.#texts;
      const text = typeof error?.code === "string" ? (errors[error.code] ?? error.message) : errors.offline;
      throw new Error(typeof text === "function" ? text(this.#review.limits) : text);
    }
  }

  /** Tells whether it worked. If not, the switch goes back to what is stored. */
  async #act(command, fields = {}) {
    const { error } = this.#parts;
    error.textContent = "";
    try {
      await this.#send(command, { entry_id: this.#engine.entry_id, ...fields });
      await this.#refresh();
      return true;
    } catch ({ message }) {
      error.textContent = message;
      error.scrollIntoView({ block: "center" });
      this.#render();
      return false;
    }
  }

  #correct(start) {
    const engine = this.#engine;
    const turn = engine.turns.find(({ uid }) => uid === start.turn);
    const form = new CorrectionForm(this.#texts, engine, { ...start, turn }, async (fields) => {
      await this.#send("corrections/add", { entry_id: engine.entry_id, ...fields });
      await this.#refresh();
    });
    form.dialog.addEventListener("close", () => {
      this.#keepFocus();
      if (form.dialog.returnValue) fire(this, "hass-notification", { message: this.#texts.saved });
    });
    form.open(this.shadowRoot);
  }

  async #remove({ uid, words, meant, sentence, is_gone }) {
    const { entry_id } = this.#engine;
    if (!(await this.#act("corrections/delete", { uid }))) return;
    this.#keepFocus();
    const undo = () => this.#act("corrections/add", { entry_id, words, meant, sentence });
    const action = is_gone ? undefined : { text: this.#texts.undo, action: undo };
    fire(this, "hass-notification", { message: this.#texts.deleted, action, duration: 8000 });
  }

  /** The button that had the focus may have gone with its row. */
  #keepFocus() {
    if (!this.shadowRoot.activeElement) this.shadowRoot.getElementById(this.#tab).focus({ preventScroll: true });
  }
}

/** As the user's profile asks: 12 or 24 hours, and the browser's time zone or the server's. */
function timeFormat({ locale, config }) {
  const format = new Intl.DateTimeFormat(locale.time_format === "system" ? undefined : locale.language, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    hourCycle: { 12: "h12", 24: "h23" }[locale.time_format],
    timeZone: locale.time_zone === "server" ? config.time_zone : undefined,
  });
  return (moment) => format.format(new Date(moment));
}

// An update brings this module again, under a new address, to a tab that has the old one.
if (!customElements.get("specllm-review")) customElements.define("specllm-review", ReviewPanel);
