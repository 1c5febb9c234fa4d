// Every text that participants see. A draft keeps only those that differ from the defaults.

import { action, control, holder, remover } from "./controls.js";
import { button, debounced, h } from "./dom.js";
import { get, idOf, set, start } from "./draft.js";
import { field } from "./form.js";
import { inWords, schemaAt } from "./schema.js";
import { send } from "./server.js";

const MAIN_PAGES = ["consent", "instructions", "about_stimuli", "debrief"];

/** A control for one text, with a mark and a way back once it has been changed. */
function editable(name, original, input) {
  const path = ["texts", name];
  const store = () => set(path, input.value === original ? undefined : input.value);
  const reset = button("Reset", () => {
    input.value = original;
    input.dispatchEvent(new Event("input"));
    input.focus();
  }, { class: "small reset", "aria-label": `Reset ${inWords(name)}` });
  const mark = () => reset.hidden = input.value === original;
  Object.assign(input, { id: idOf(path), dir: "auto", value: get(path) ?? original });
  input.addEventListener("input", () => (store(), mark()));
  mark();
  const blanks = [...new Set(original.match(/\{\w+\}/g))];
  return [reset, blanks.length > 0 && h("small", {}, `Filled in for you: ${blanks.join(" ")}`)];
}

function page([name, original]) {
  const input = h("textarea", { rows: 12, "aria-label": `${inWords(name)} in Markdown` });
  const preview = h("div", { class: "markdown" });
  async function show() {
    const typed = input.value;
    const markdown = typed.replaceAll("{title}", () => get(["title"]))
      .replaceAll("{minutes}", document.querySelector("#minutes span").textContent);
    const { html } = await send("markdown", { markdown }).catch(() => ({}));
    if (html === undefined || typed !== input.value) return;
    Object.assign(preview, { innerHTML: html, dir: get(["direction"]) });
  }
  input.addEventListener("input", debounced(show));
  const extras = editable(name, original, input);
  return h(
    "details",
    { id: idOf(["page", name]), class: "page", ontoggle: show },
    h("summary", {}, inWords(name), " ", h("span", { class: "badge own" }, "changed")),
    h(
      "div",
      { class: "side-by-side" },
      holder(["texts", name], "stack", input, h("div", { class: "row" }, extras)),
      preview,
    ),
  );
}

function word([name, original]) {
  const input = h("textarea", { rows: 1 });
  const [reset, blanks] = editable(name, original, input);
  return holder(["texts", name], "word", h("label", {}, inWords(name), input), reset, blanks);
}

/** The many texts that are rarely changed but for a translation, with a way to find one. */
function searchable(id, title, rows) {
  const oninput = ({ target }) => {
    for (const row of rows) {
      const text = `${row.textContent} ${row.querySelector("textarea").value}`;
      row.hidden = !text.toLowerCase().includes(target.value.toLowerCase());
    }
  };
  return h(
    "details",
    { id, class: "page" },
    h("summary", {}, `${title} (${rows.length}) `, h("span", { class: "badge own" }, "changed")),
    h("input", { type: "search", placeholder: "Find", "aria-label": `Find in ${id}`, oninput }),
    h("div", { class: id }, rows),
  );
}

export function texts() {
  const { pages, words } = start.texts;
  const others = Object.entries(pages).filter(([name]) => !MAIN_PAGES.includes(name));
  return [
    h("p", { class: "muted" }, "Pages are Markdown: # heading, **bold**, - list, [link](address)."),
    holder(
      ["texts"],
      "",
      MAIN_PAGES.filter((name) => name in pages).map((name) => page([name, pages[name]])),
      searchable("screens", "Every other screen", others.map(page)),
      searchable("words", "Buttons and other words", Object.entries(words).map(word)),
    ),
    h("div", { class: "fields" }, field(["language"]), field(["direction"])),
  ];
}

/** A question of the check. Its right answer is marked among the options, and follows edits. */
export function checkQuestion(path) {
  const OPTIONS = [...path, "options"];
  const ANSWER = [...path, "answer"];
  const options = get(OPTIONS);
  const rows = options.map((option, index) => {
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
      remover(at, `Remove ${label}`, options.length <= schemaAt(OPTIONS).minItems),
    );
  });
  const add = action(OPTIONS, "Add option", () => {
    set([...OPTIONS, options.length], "");
    return [...OPTIONS, options.length - 1];
  }, { disabled: options.length >= schemaAt(OPTIONS).maxItems });
  return h(
    "div",
    { class: "stack" },
    field([...path, "prompt"]),
    holder(OPTIONS, "stack", rows, add),
    holder(ANSWER, "", h("small", {}, "Mark the right answer.")),
  );
}
