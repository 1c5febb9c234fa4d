// Parts of the page that draw themselves again.

import { fill, h } from "../runner/dom.js";

const renderers = new WeakMap();

/** A part that is drawn again by `redraw`, and whenever one of its topics is announced. */
export function part(topics, render) {
  const element = h("div", { class: "part", "data-topics": topics }, render());
  renderers.set(element, render);
  return element;
}

export function announce(topic) {
  for (const element of document.querySelectorAll(`.part[data-topics~=${topic}]`)) {
    if (element.isConnected) redraw(element);
  }
}

/** Draws the part around an element again. Focus, caret and open details stay as they were. */
export function redraw(inside) {
  const element = inside.closest(".part");
  const { id, selectionStart, selectionEnd } = document.activeElement;
  const focused = element.contains(document.activeElement);
  const open = [...element.querySelectorAll("details[open]")].map((details) => details.id);
  fill(element, renderers.get(element)());
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  const control = focused && id && document.getElementById(id);
  if (control) control.focus({ preventScroll: true });
  if (control && selectionStart != null) control.setSelectionRange(selectionStart, selectionEnd);
  element.dispatchEvent(new CustomEvent("drawn", { bubbles: true }));
}
