// The two ways to give a name: a button for each listed term, or typing.

import { h } from "../dom.js";
import { form } from "../screen.js";
import { word } from "../texts.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Only so that nobody is asked twice about one term. The server groups terms for the analysis. */
export function termKey(typed) {
  return typed.normalize("NFKC").toUpperCase().replace(/[\s\p{C}]/gu, "");
}

/** A button that calls `answer(entered, event)`, once for each press. */
export function answerButton(entered, answer, ...content) {
  return h("button", {
    type: "button",
    value: entered,
    onclick: (event) => event.detail < 2 && answer(entered, event),
    onkeydown: (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  }, content);
}

export function termButtons(terms, answer) {
  const buttons = terms.map((term) => answerButton(term, answer, h("bdi", {}, term)));
  const onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const at = buttons.indexOf(document.activeElement);
    const letter = event.key.length === 1 && termKey(event.key);
    const following = [...buttons.slice(at + 1), ...buttons];
    const next = event.key in STEPS
      ? buttons.at((at + STEPS[event.key]) % buttons.length)
      : letter && following.find((button) => termKey(button.value).startsWith(letter));
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  const attributes = { role: "group", "aria-label": word("name_question"), tabindex: -1 };
  const group = h("div", { class: "terms", onkeydown, ...attributes }, buttons);
  return {
    view: [group, h("p", { class: "hint with-keyboard" }, word("name_keys"))],
    // Not the last button pressed, which would make its term the easiest to give again.
    reset: () => group.focus({ preventScroll: true }),
  };
}

export function termInput(longest, answer) {
  const input = h("input", {
    name: "term",
    maxlength: longest,
    dir: "auto",
    autocapitalize: "none",
    enterkeyhint: "next",
    "aria-label": word("name_question"),
  });
  const submit = (_data, event) => {
    if (!termKey(input.value)) return word("name_needed");
    if (answer(input.value.toWellFormed?.() ?? input.value, event)) input.value = "";
  };
  return { view: form(input, "next", submit), reset: () => input.focus({ preventScroll: true }) };
}
