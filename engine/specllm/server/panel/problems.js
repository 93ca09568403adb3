// What went wrong, shown in the view where it was asked for and in no other.

import { byId, openView } from "./dom.js";
import { inLabels } from "./labels.js";

const problems = new Map(); // By view. One that comes while its view is closed waits there.
let shownIn = null;

function show() {
  shownIn = openView();
  byId("problem").hidden = !problems.get(shownIn);
  byId("problem").firstElementChild.textContent = problems.get(shownIn)?.message ?? "";
}

export function setProblem(view, error) {
  problems.set(view, error);
  show();
}

export function forgetProblems(isOver) {
  for (const [view, error] of problems) if (error && isOver(error)) setProblem(view, null);
}

/** An event handler that shows what `work` throws, in place of the view's last problem. */
export function action(work) {
  return async (event) => {
    if (event.type === "submit") event.preventDefault();
    const [view, form] = [openView(), event.target.closest("form")];
    setProblem(view, null);
    try {
      await work(event);
    } catch (error) {
      setProblem(view, Object.assign(error, { message: inLabels(error, form) }));
    }
  };
}

byId("problem").lastElementChild.onclick = () => setProblem(shownIn, null);
addEventListener("hashchange", () => setProblem(shownIn, null));
