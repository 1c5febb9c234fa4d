// The instructions with their pictures, and a practice press of each key.

import { h, markup } from "../dom.js";
import { show } from "../screen.js";
import { listed, page, word } from "../texts.js";
import { choiceFace } from "./learning-choices.js";

const EXAMPLES = 4;
const ACKNOWLEDGE_MS = 250;
const KEYBOARD = ["1234567890", "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"].map((row) =>
  [...row].map((sign) => (/\d/.test(sign) ? "Digit" : "Key") + sign)
);
const ARROW_KEYS = [["ArrowUp"], ["ArrowLeft", "ArrowDown", "ArrowRight"]];

export function instructions(script) {
  const names = script.choices.map((choice) => choice.name);
  const values = { names: listed(names), count: names.length };
  const pictures = examples(script).map(({ picture }) => markup("picture", picture));
  const faces = script.choices.map((choice) => h("span", { class: "choice" }, choiceFace(choice)));
  const step = (name, figure) => h("li", {}, h("p", {}, word(name, values)), figure);
  return [
    page("instructions", values),
    page("about_stimuli", values),
    h(
      "ol",
      { class: "steps" },
      step(
        "step_look",
        h("div", { class: "examples", role: "img", "aria-label": word("examples") }, pictures),
      ),
      step("step_choose", h("div", { class: "choices", dir: "ltr" }, faces)),
      step("step_learn"),
    ),
  ];
}

export async function practice(choices) {
  const prompt = h("p", { class: "prompt", role: "status" });
  const slip = h("p", { class: "hint slip", role: "status" });
  const keys = new Map();
  show("practice", page("practice"), keyboard(choices.all, keys), prompt, choices.row, slip);
  const over = new AbortController();
  let wanted;
  choices.listen((press) => wanted?.key === press.key && wanted.resolve(press), over.signal);
  addEventListener("keydown", (event) => {
    const missed = wanted && event.key.length === 1 && event.code !== wanted.key;
    if (missed) slip.textContent = word("practice_other_key");
  }, { signal: over.signal });

  for (const { key, name } of choices.all) {
    prompt.textContent = word("practice_press", { name });
    keys.get(key).classList.add("wanted");
    choices.mark("right", key);
    choices.learnLabel(await new Promise((resolve) => wanted = { key, resolve }));
    wanted = null;
    slip.textContent = "";
    keys.get(key).classList.remove("wanted");
    choices.mark("right");
  }
  await new Promise((resolve) => setTimeout(resolve, ACKNOWLEDGE_MS));
  over.abort();
}

/** Blank keys, since the letters differ between layouts and the places do not. */
function keyboard(choices, keys) {
  const used = (code) => choices.some((choice) => choice.key === code);
  const part = (className, rows) =>
    rows.flat().some(used) &&
    h(
      "div",
      { class: className },
      rows.map((row) =>
        h(
          "div",
          {},
          row.map((code) => {
            keys.set(code, h("span", { class: used(code) ? "used" : null }));
            return keys.get(code);
          }),
        )
      ),
    );
  const parts = [part("letters", KEYBOARD), part("arrows", ARROW_KEYS)];
  return h("div", { class: "keyboard with-keyboard", dir: "ltr", "aria-hidden": "true" }, parts);
}

/** Trained stimuli that lie far apart. Test stimuli stay new, and the order gives no group away. */
function examples(script) {
  const rest = Object.values(script.stimuli).filter((stimulus) => stimulus.answer);
  const chosen = rest.splice(0, 1);
  const distance = (a, b) => Math.hypot(...a.coordinates.map((x, i) => x - b.coordinates[i]));
  const room = (stimulus) => Math.min(...chosen.map((other) => distance(stimulus, other)));
  while (rest.length && chosen.length < EXAMPLES) {
    chosen.push(rest.sort((a, b) => room(a) - room(b)).pop());
  }
  return chosen;
}
