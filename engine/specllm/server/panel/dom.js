// Builds elements. Strings only ever become text nodes, so nothing shown can act as markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat().filter((child) => child || child === 0);

/** An element such as `el("p.hint", {title}, "text")`. Falsy children are left out. */
export function el(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  if (classes.length) element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

/** Replaces an element's children. Keyboard focus stays on the control with the same id. */
export function fill(element, ...children) {
  const fresh = el("div", {}, ...children);
  if (fresh.innerHTML === element.innerHTML) return;
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.replaceChildren(...fresh.childNodes);
  if (focused) byId(focused)?.focus();
}

export function showProblem(message) {
  byId("problem").hidden = !message;
  byId("problem").firstElementChild.textContent = message ?? "";
}

/** An event handler that shows what `work` throws. */
export function action(work) {
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    if (event) showProblem(null);
    try {
      await work(event);
    } catch (error) {
      showProblem(error.message);
    }
  };
}

export const badge = (text, kind) => el(kind ? `span.badge.${kind}` : "span.badge", {}, text);

/** Asks for the open view to be drawn again, after a change that no event will announce. */
export const redraw = () => dispatchEvent(new Event("redraw"));
