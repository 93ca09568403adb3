// What fits, and downloading, loading and deleting it.

import { get, request } from "./api.js";
import { badge, byId, el, fill, redraw } from "./dom.js";
import * as format from "./format.js";
import { action } from "./problems.js";
import { isRunning, modelJobs, progress } from "./widgets.js";

const post = (verb, body) => request("POST", `api/models/${verb}`, body).finally(redraw);
const isDraft = (model) => model.draft_for?.length > 0;

byId("other-model").onsubmit = action(async ({ target }) => {
  await post("load", { model: target.elements.model.value.trim() });
  target.reset();
});

function buttons(model, busy, failed) {
  const button = (label, work, primary) => el(primary ? "button.primary" : "button", {
    id: `${label} ${model.id}`, ariaLabel: `${label} ${model.name}`, onclick: action(work),
  }, label);
  const send = (verb, more) => () => post(verb, { model: model.id, ...more });
  const remove = () => confirm(`Delete ${model.name} from the disk?`) && send("delete")();
  if (busy) return [button("Cancel", send("cancel"))];
  const usable = model.loaded || (model.fits !== false && !model.leftover);
  const stored = model.stored_mb > 0;  // A file of the user's own is not ours to delete.
  return [
    usable && !(model.default && model.loaded) &&
      button("Use", send("load", { default: true }), model.recommended),
    usable && !model.on_disk && button("Download", send("download")),
    model.fits_beside && model.on_disk && !model.loaded && button("Load", send("load")),
    (model.loaded || model.pinned) &&
      button(model.pinned ? "Unpin" : "Pin", send("pin", { pinned: !model.pinned })),
    model.loaded && !model.pinned && button("Unload", send("unload")),
    stored && !model.loaded && !isDraft(model) && (!model.pinned || failed) && button("Delete", remove),
    failed && button("Dismiss", send("cancel")),
  ];
}

function facts(model) {
  return [
    isDraft(model) && `drafts for ${model.draft_for.map(format.model).join(" and ")}`,
    model.memory_mb && `${format.size(model.memory_mb)} of memory`,
    !model.on_disk && model.download_mb && `${format.size(model.download_mb)} to download`,
    !model.on_disk && model.stored_mb && `${format.size(model.stored_mb)} left on the disk`,
    model.leftover && "made from a model that is no longer here",
    model.command_seconds && `about ${format.duration(1000 * model.command_seconds)} a command here`,
    model.weak_at_control && "weak at controlling a home",
    model.score && `public score: ${model.score.commands}% of commands, ${model.score.questions}% of questions`,
    model.licence && (model.languages?.join(", ") ?? "over 100 languages"),
    model.measured === false && "not measured by us",
    model.licence,
  ].filter(Boolean).join(" · ");
}

function row(model, latest, failedTest) {
  const job = latest && isRunning(latest) && latest;
  const failure = !model.loaded && latest?.error;
  const error = failure || failedTest?.error || model.error;
  return el("li", {},
    el("div.spread", {},
      el("div", {},
        el("div.group", {},
          el("h3", { title: model.id }, model.name),
          model.recommended && badge("recommended", "good"),
          model.loaded && badge(model.default ? "in use" : "loaded", "good"),
          isDraft(model) && (model.draft_loaded ? badge("in use as a draft", "good") : badge("draft, not in memory")),
          model.on_disk && !model.loaded && !isDraft(model) && badge("on disk"),
          failedTest && badge("failed its self-test", "bad"),
          model.pinned && badge("pinned"),
          !model.loaded && !model.draft_loaded && model.fits === false && badge("does not fit", "bad")),
        el("p.hint", {}, facts(model))),
      el("div.group", {}, buttons(model, job, failure))),
    job && progress(format.capital(job.stage), job.progress),
    error && el("p.error", {}, error));
}

function rowWithoutModel(inUse, recommended) {
  const onclick = action(() => post("load", { model: "none", default: true }));
  return el("li", {},
    el("div.spread", {},
      el("div", {},
        el("div.group", {},
          el("h3", {}, "No language model"),
          recommended && badge("recommended", "good"),
          inUse && badge("in use", "good")),
        el("p.hint", {}, "the reader alone · controls the home · no conversation or AI Tasks")),
      el("div.group", {}, !inUse &&
        el(recommended ? "button.primary" : "button", { id: "Use none", ariaLabel: "Use no language model", onclick }, "Use"))));
}

export async function draw({ status }) {
  const { models, recommended, leftovers } = await get("api/models");
  const jobs = modelJobs(status);
  // A model from outside the catalogue has no entry until it is on disk, but its job must show.
  for (const job of jobs.values()) {
    if ((isRunning(job) || job.error) && !models.some(({ id }) => id === job.model)) {
      models.push({ id: job.model, name: job.model });
    }
  }
  models.push(...leftovers.map((each) => ({ ...each, name: "Leftover weights", leftover: true })));
  fill(byId("model-list"),
    models.map((model) => row({ ...model, recommended: model.id === recommended }, jobs.get(model.id),
      status.failed_models.find((failed) => failed.model === model.id))),
    rowWithoutModel(!status.model_wanted, recommended === "none"));
}
