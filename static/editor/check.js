// A question of the comprehension check.

import { adder, control, holder, remover } from "./controls.js";
import { h } from "./dom.js";
import { get, idOf, set } from "./draft.js";
import { field } from "./form.js";

/** The right answer is marked among the options, and follows edits. */
export function checkQuestion(path) {
  const OPTIONS = [...path, "options"];
  const ANSWER = [...path, "answer"];
  const rows = get(OPTIONS).map((option, index) => {
    const at = [...OPTIONS, index];
    const right = h("input", {
      type: "radio",
      name: idOf(ANSWER),
      checked: option !== "" && option === get(ANSWER),
      "aria-label": `Option ${index + 1} is right`,
      onchange: () => set(ANSWER, get(at)),
    });
    const store = (text) => {
      set(at, text);
      if (right.checked) set(ANSWER, text);
    };
    const label = `Option ${index + 1}`;
    return holder(
      at,
      "entry",
      right,
      control(at, { label, store }),
      remover(at, label),
    );
  });
  const add = adder(OPTIONS, "Add option", (place) => {
    set([...OPTIONS, place], "");
    return [...OPTIONS, place];
  });
  return h(
    "div",
    { class: "stack" },
    field([...path, "prompt"]),
    holder(OPTIONS, "stack", rows, add),
    holder(ANSWER, "", h("small", {}, "Mark the right answer.")),
  );
}
