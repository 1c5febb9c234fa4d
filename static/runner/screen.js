// One thing on the screen at a time. `main` carries the name of what it shows.

import { fill, h } from "./dom.js";
import { interrupt } from "./interruptions.js";
import { page, word } from "./texts.js";

const main = document.querySelector("main");

// Left on the menu's button, the focus would take the space bar.
document.querySelector("dialog").addEventListener(
  "close",
  () => main.focus({ preventScroll: true }),
);

export function show(name, ...content) {
  draw(main, name, content);
}

/** Shows buttons, named by their words, and resolves to the name of the one that is pressed. */
export function choose(name, content, first = "continue", ...others) {
  return new Promise((resolve) => {
    const buttons = [first, ...others].map((option, place) =>
      option && button(option, () => resolve(option), place ? "" : "primary")
    );
    show(name, content, actions(buttons));
  });
}

/** A short stop between trials, which the space bar ends too. */
export function rest(name, content) {
  const chosen = choose(name, content);
  main.append(h("p", { class: "hint with-keyboard" }, word("space_hint")));
  const goOn = main.querySelector(".primary");
  const onSpace = (event) => {
    if (event.code !== "Space" || event.target.closest("button, a, input, dialog")) return;
    event.preventDefault();
    if (!event.repeat && goOn.isConnected) goOn.click();
  };
  addEventListener("keydown", onSpace);
  return chosen.finally(() => removeEventListener("keydown", onSpace));
}

/** The last screen of this page. Whatever was under way can draw no more. */
export function halt(name, ...content) {
  const last = h("main", { tabindex: -1 });
  document.querySelector("dialog").close();
  document.querySelector("main").replaceWith(last);
  document.body.classList.add("halted");
  interrupt();
  draw(last, name, content);
}

export function isHalted() {
  return !main.isConnected;
}

export function haltWithRestart(name, ...content) {
  const again = button("continue", () => location.reload(), "primary");
  halt(name, page(name), content, actions(again));
}

export function button(name, act, look = "") {
  // The second half of a double click would land on the next screen's button.
  const onclick = (event) => event.detail < 2 && act(event);
  return h("button", { type: "button", class: look, "data-action": name, onclick }, word(name));
}

export function actions(...buttons) {
  return h("div", { class: "actions" }, buttons);
}

/**
 * A form with one button. `submit(data, event)` may return a message, which is shown above the
 * button. The browser's own messages are off, since a design could not replace their words.
 */
export function form(fields, name, submit, ...otherButtons) {
  const message = h("p", { class: "message", role: "alert" });
  const send = h("button", { class: "primary", "data-action": name }, word(name));
  let busy = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    message.textContent = await submit(new FormData(event.target), event) ?? "";
    busy = false;
  };
  const onkeydown = (event) => {
    // Safari ends a composition before it reports the Enter that did so, and marks it with 229.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && (composing || event.repeat)) event.preventDefault();
  };
  const onclick = (event) => event.detail > 1 && event.target === send && event.preventDefault();
  const attributes = { novalidate: true, autocomplete: "off", onsubmit, onkeydown, onclick };
  return h("form", attributes, fields, message, actions(send, otherButtons));
}

export function showProgress(share) {
  const bar = document.getElementById("progress");
  bar.hidden = share === null;
  bar.value = share ?? 0;
}

function draw(element, name, content) {
  element.dataset.screen = name;
  fill(element, content);
  if (!element.querySelector("h1")) element.prepend(h("h1", { class: "unseen" }, document.title));
  scrollTo(0, 0);
  element.focus({ preventScroll: true });
}
