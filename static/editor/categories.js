// The categories' names and keys. Every condition has one category for each name.

import { action, control, holder, remover } from "./controls.js";
import { announce, h } from "./dom.js";
import { changed, get } from "./draft.js";
import { field } from "./form.js";
import { schemaAt } from "./schema.js";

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
    const labels = Object.keys(condition.categories);
    const members = Object.values(condition.categories);
    const renamed = labels.every((label) => /^\d+$/.test(label))
      ? places.map((_, place) => place + 1)
      : picked(labels, [..."ABCDEFGH"]);
    assign(condition, renamed.map((label, at) => [label, members[places[at]] ?? []]));
  }
  changed();
}

/** Only trained stimuli have a frequency. */
export function assign(condition, categories) {
  condition.categories = Object.fromEntries(categories);
  const trained = new Set(categories.flatMap(([, members]) => members));
  const frequencies = Object.entries(condition.frequencies).filter(([name]) => trained.has(name));
  condition.frequencies = Object.fromEntries(frequencies);
}

export function categories() {
  const places = [...get(NAMES).keys()];
  const { minItems, maxItems } = categoryLimits();
  const keep = (kept) => {
    keepCategories(kept);
    queueMicrotask(() => announce("categories"));
  };
  const rows = places.map((place) =>
    h(
      "div",
      { class: "entry" },
      h("span", { class: `tag category-${place}`, "aria-hidden": "true" }, `${place + 1}`),
      holder([...NAMES, place], "", control([...NAMES, place], { label: `Name ${place + 1}` })),
      holder([...KEYS, place], "", control([...KEYS, place], { label: `Key ${place + 1}` })),
      remover(
        [...NAMES, place],
        `Remove category ${place + 1}`,
        places.length <= minItems,
        () => keep(places.filter((other) => other !== place)),
      ),
    )
  );
  const add = action(NAMES, "Add category", () => {
    keep([...places, places.length]);
    return [...NAMES, places.length];
  }, { disabled: places.length >= maxItems });
  return [
    h("p", { class: "muted" }, schemaAt(NAMES).description, " ", schemaAt(KEYS).description),
    holder(NAMES, "", holder(KEYS, "stack", h("div", { class: "row categories" }, rows, add))),
    field(["procedure", "counterbalance_names"]),
  ];
}
