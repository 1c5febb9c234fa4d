// The response buttons, and the keys that stand for them.

import { h } from "../dom.js";

const ARROWS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

export class Choices {
  #buttons = new Map();

  constructor(choices) {
    this.all = choices;
    for (const choice of choices) {
      const button = h("button", { type: "button", class: "choice" }, choiceFace(choice));
      button.dataset.key = choice.key;
      this.#buttons.set(choice.key, button);
    }
    // The buttons lie as the keys do, whichever way the language runs.
    this.row = h("div", { class: "choices", dir: "ltr" }, [...this.#buttons.values()]);
    // Otherwise a tap is followed by a click on whatever has taken the button's place.
    this.row.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    // Enter, held on a button, would click it again and again.
    this.row.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
  }

  nameOf(key) {
    return this.all.find((choice) => choice.key === key).name;
  }

  /** Calls `pressed({key, event})` for each fresh press of a key or a button. */
  listen(pressed, signal) {
    addEventListener("keydown", (event) => {
      if (!this.#buttons.has(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (document.querySelector("dialog[open]")) return;
      // Safari beeps at a key that nothing takes, and Firefox may start a search.
      event.preventDefault();
      if (!event.repeat) pressed({ key: event.code, event });
    }, { signal });
    for (const [key, button] of this.#buttons) {
      const press = (event) => pressed({ key, event });
      button.addEventListener("pointerdown", (event) => event.button || press(event), { signal });
      // A click without a pointer comes from Enter, a switch or a screen reader.
      button.addEventListener("click", (event) => event.detail || press(event), { signal });
    }
  }

  /** Gives one button a look, and takes that look from the others. */
  mark(look, key = null) {
    for (const [own, button] of this.#buttons) button.classList.toggle(look, own === key);
  }

  /** What is printed on a key depends on the layout, which only a press reveals. */
  learnLabel({ key, event }) {
    if (!key.startsWith("Key") || !/^\P{M}$/u.test(event.key ?? "")) return;
    this.#buttons.get(key).querySelector("kbd").textContent = event.key.toUpperCase();
  }
}

export function choiceFace({ key, name }) {
  return [h("span", { dir: "auto" }, name), h("kbd", { class: "with-keyboard" }, keyLabel(key))];
}

export function keyLabel(key) {
  return ARROWS[key] ?? key.at(-1);
}
