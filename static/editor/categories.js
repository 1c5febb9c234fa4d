// The categories' labels, names and keys. Every condition has one category for each name.

import { adder, control, holder, remover } from "./controls.js";
import { ask } from "./dialog.js";
import { button, h, hint } from "./dom.js";
import { changed, CONDITIONS, get, isLocked, same } from "./draft.js";
import { field } from "./form.js";
import { announce } from "./parts.js";
import { schemaAt } from "./schema.js";
import { assign, labelsOf } from "./sorting.js";

const NAMES = ["procedure", "names"];
const KEYS = ["procedure", "keys"];
const SPARE_NAMES = ["Dax", "Wug", "Fep", "Zav", "Lom", "Kiv", "Tob", "Nuz"];
// From left to right on the home row, for each number of categories.
const HOME_ROW = ["", "", "FJ", "FGH", "DFJK", "DFGHJ", "SDFJKL", "SDFGHJK", "ASDFGHJK"];

const homeRow = (count) => [...HOME_ROW[count]].map((letter) => `Key${letter}`);

export const categoryLimits = () => schemaAt(NAMES);

/** Keeps the categories at these places; a place beyond the last is a new, empty category. */
export function keepCategories(places) {
  const procedure = get(["procedure"]);
  const { names, keys } = procedure;
  const picked = (values, spares) => {
    const free = spares.filter((spare) => !values.includes(spare));
    return places.map((place) => values[place] ?? free.shift());
  };
  procedure.names = picked(names, SPARE_NAMES);
  procedure.keys = keys.join() === homeRow(keys.length).join()
    ? homeRow(places.length)
    : picked(keys, homeRow(8));
  for (const condition of procedure.conditions) {
    const labels = labelsOf(condition);
    const members = Object.values(condition.categories);
    const renamed = labels.every((label) => /^\d+$/.test(label))
      ? places.map((_, place) => place + 1)
      : picked(labels, [..."ABCDEFGH"]);
    assign(condition, renamed.map((label, at) => [label, members[places[at]] ?? []]));
  }
  changed();
}

export function categories() {
  const labels = labelsOf(get(CONDITIONS)[0]);
  const places = [...get(NAMES).keys()];
  const keep = (kept) => {
    keepCategories(kept);
    queueMicrotask(() => announce("categories"));
  };
  const rows = places.map((place) =>
    h(
      "div",
      { class: "entry" },
      h("span", { class: `tag category-${place}` }, labels[place]),
      holder([...NAMES, place], "", control([...NAMES, place], { label: `Name ${place + 1}` })),
      holder([...KEYS, place], "", control([...KEYS, place], { label: `Key ${place + 1}` })),
      remover([...NAMES, place], `category ${place + 1}`, {
        remove: () => keep(places.filter((other) => other !== place)),
      }),
    )
  );
  const add = adder(NAMES, "Add category", (place) => {
    keep([...places, place]);
    return [...NAMES, place];
  });
  const rename = !isLocked(NAMES) && button("Rename the labels", relabel, { class: "small" });
  const row = h("div", { class: "row categories" }, rows, h("div", { class: "row" }, add, rename));
  return [
    hint(schemaAt(NAMES).description, " ", schemaAt(KEYS).description),
    holder(NAMES, "", holder(KEYS, "stack", row)),
    field(["procedure", "counterbalance_names"]),
  ];
}

/** All at once: labels are the keys of an object, where half-typed ones would merge or move. */
async function relabel() {
  const typed = () => inputs.map((input) => input.value.trim());
  const oninput = () => inputs[0].setCustomValidity(problemWith(typed()));
  const inputs = labelsOf(get(CONDITIONS)[0])
    .map((value) => h("input", { value, maxlength: 60, autocomplete: "off", oninput }));
  const fields = inputs.map((input, place) => h("label", {}, `Label ${place + 1}`, input));
  const message = "Labels stand for the categories in results and exports, in every condition. " +
    "Participants see only the names.";
  if (!await ask(message, { rename: "Rename" }, fields)) return;
  for (const condition of get(CONDITIONS)) {
    const members = Object.values(condition.categories);
    assign(condition, typed().map((label, place) => [label, members[place]]));
  }
  changed();
  announce("categories");
}

function problemWith(labels) {
  if (labels.includes("")) return "Give each category a label.";
  if (new Set(labels).size < labels.length) return "Give each category a label of its own.";
  const asStored = Object.keys(Object.fromEntries(labels.map((label) => [label, []])));
  return same(asStored, labels) ? "" : "Put numbered labels first, from the lowest up.";
}
