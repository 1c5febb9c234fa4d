// Every text that participants see. A draft keeps only those that differ from the defaults.

import { holder } from "./controls.js";
import { button, h, hint } from "./dom.js";
import { get, idOf, set, start } from "./draft.js";
import { field } from "./form.js";
import { minutesShown } from "./review.js";
import { inWords } from "./schema.js";
import { debounced, send } from "./server.js";

const MAIN_PAGES = ["consent", "instructions", "about_stimuli", "debrief"];

/** Our own files break long lines, which a box that wraps by itself would show ragged. */
const unwrapped = (text) => text.replaceAll(/(?<=\S)\n *(?=[^-#\d\s])/g, " ");

const changedBadge = () => h("span", { class: "badge own" }, "changed");

/** A control for one text, with a way back to the preset's or the default once it is changed. */
function editable(name, standard, input) {
  const path = ["texts", name];
  const preset = start.texts.from_preset[name];
  const original = unwrapped(preset ?? standard);
  const isOwn = ![undefined, preset ?? standard].includes(get(path));
  const store = () => set(path, input.value === original ? preset : input.value);
  const reset = button("Reset", () => {
    input.value = original;
    input.dispatchEvent(new Event("input"));
    input.focus();
  }, { class: "small reset", "aria-label": `Reset ${inWords(name)}` });
  const mark = () => reset.hidden = input.value === original;
  Object.assign(input, { id: idOf(path), dir: "auto", value: isOwn ? get(path) : original });
  input.addEventListener("input", () => (store(), mark()));
  mark();
  const blanks = [...new Set(original.match(/\{\w+\}/g))];
  return [reset, blanks.length > 0 && h("small", {}, `Filled in for you: ${blanks.join(" ")}`)];
}

function page([name, standard]) {
  const input = h("textarea", { rows: 12, "aria-label": `${inWords(name)} in Markdown` });
  const preview = h("div", { class: "markdown" });
  async function show() {
    const typed = input.value;
    const markdown = typed.replaceAll("{title}", () => get(["title"]))
      .replaceAll("{minutes}", minutesShown.textContent);
    const { html } = await send("markdown", { markdown }).catch(() => ({}));
    if (html === undefined || typed !== input.value) return;
    Object.assign(preview, { innerHTML: html, dir: get(["direction"]) });
  }
  input.addEventListener("input", debounced(show));
  const extras = editable(name, standard, input);
  return h(
    "details",
    { id: idOf(["page", name]), class: "page", ontoggle: show },
    h("summary", {}, inWords(name), " ", changedBadge()),
    h(
      "div",
      { class: "side-by-side" },
      holder(["texts", name], "stack", input, h("div", { class: "row" }, extras)),
      preview,
    ),
  );
}

function word([name, standard]) {
  const input = h("textarea", { rows: 1 });
  const [reset, blanks] = editable(name, standard, input);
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
    h("summary", {}, `${title} (${rows.length}) `, changedBadge()),
    h("input", { type: "search", placeholder: "Find", "aria-label": `Find in ${id}`, oninput }),
    h("div", { class: id }, rows),
  );
}

export function texts() {
  const { pages, words } = start.texts;
  const others = Object.entries(pages).filter(([name]) => !MAIN_PAGES.includes(name));
  return [
    hint("Pages are Markdown: # heading, **bold**, - list, [link](address)."),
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
