// The draft's stimuli as the server draws them.

import { markup } from "../runner/dom.js";
import { announce, count, h, part } from "./dom.js";
import { changed, draft, get, same } from "./draft.js";
import { send } from "./server.js";

export const STIMULI = ["procedure", "stimuli"];

/** The latest stimuli that could be drawn. `current` is false while the family has a mistake. */
export const shown = { stimuli: [], dimensions: [], current: true };

let asked;
let mistakes = [];
let following = false;

// A design that replaces the draft brings conditions that fit its own stimuli.
draft.addEventListener("replace", () => following = false);

/** Draws the stimuli again if they have changed, and gives the family's mistakes. */
export async function drawStimuli() {
  if (!same(get(STIMULI), asked)) {
    const family = structuredClone(get(STIMULI));
    const answer = await send("stimuli", { draft: family });
    if (!same(get(STIMULI), family)) return drawStimuli();
    [asked, mistakes] = [family, answer.mistakes];
    if (answer.stimuli) {
      answer.family = get(STIMULI).family;
      if (following) follow(successors(switched(answer.family), answer.stimuli));
      for (const stimulus of answer.stimuli) {
        stimulus.svg = markup("", stimulus.picture).firstChild;
      }
    }
    Object.assign(shown, answer, { current: !mistakes.length });
    announce("stimuli");
  }
  following ||= shown.current;
  return mistakes;
}

const setAside = new Map();

/** A look at another family loses no sorting. Gives the stimuli that the conditions now name. */
function switched(family) {
  if (family === shown.family) return shown.stimuli;
  const conditions = get(["procedure", "conditions"]);
  const sortings = new Map(conditions.map((condition) => [condition, structuredClone(condition)]));
  setAside.set(shown.family, { stimuli: shown.stimuli, sortings });
  const earlier = setAside.get(family);
  const labels = (condition) => Object.keys(condition?.categories ?? {}).join();
  if (!earlier || conditions.some((each) => labels(each) !== labels(earlier.sortings.get(each)))) {
    return shown.stimuli;
  }
  for (const condition of conditions) {
    const { categories, frequencies } = earlier.sortings.get(condition);
    Object.assign(condition, { categories, frequencies });
  }
  changed();
  return earlier.stimuli;
}

/** A new level renumbers the stimuli: which new name does each old one have now? */
function successors(before, after) {
  const names = (stimuli) => stimuli.map(({ name }) => name).toSorted().join("\n");
  if (names(before) === names(after)) return null;
  const matched = (identity) => {
    const kept = new Set(after.map((stimulus) => `${stimulus.name} ${identity(stimulus)}`));
    const named = new Map(after.map((stimulus) => [identity(stimulus), stimulus.name]));
    const pairs = before.map((old) => [
      old.name,
      kept.has(`${old.name} ${identity(old)}`) ? old.name : named.get(identity(old)),
    ]);
    return pairs.some(([, name]) => name) && new Map(pairs);
  };
  return matched((s) => s.picture) || matched((s) => s.coordinates.join()) || new Map();
}

function follow(successor) {
  if (!successor) return;
  const known = new Set(successor.values());
  const renamed = (name) => successor.has(name) ? successor.get(name) : name;
  for (const condition of get(["procedure", "conditions"])) {
    for (const [label, members] of Object.entries(condition.categories)) {
      condition.categories[label] = [...new Set(members.map(renamed))].filter((n) => known.has(n));
    }
    const frequencies = Object.entries(condition.frequencies).map(([n, f]) => [renamed(n), f]);
    condition.frequencies = Object.fromEntries(frequencies.filter(([name]) => known.has(name)));
  }
  changed();
}

export const picture = (stimulus) =>
  h("span", { class: "picture", "aria-hidden": "true" }, stimulus.svg.cloneNode(true));

/** A row for each level of the first dimension, where they fill a grid: upward, as in results. */
export function grid(cells) {
  const { stimuli } = shown;
  const first = stimuli.filter((s) => s.coordinates[0] === stimuli[0].coordinates[0]).length;
  const regular = shown.dimensions.length === 2 && stimuli.length % first === 0 && first > 1;
  const byLevel = regular && first <= 8;
  const columns = byLevel ? first : stimuli.length <= 16 ? 4 : 8;
  if (byLevel) {
    const rows = stimuli.length / columns;
    cells.forEach((cell, index) => cell.style.gridRow = rows - Math.floor(index / columns));
  }
  const element = h("div", { class: "stimuli" }, cells);
  element.style.setProperty("--columns", columns);
  return element;
}

export const gallery = () =>
  part("stimuli", () => {
    if (!shown.current) {
      return h("p", { class: "notice" }, "The stimuli appear once they are complete.");
    }
    const cells = shown.stimuli.map((stimulus) =>
      h("div", { class: "cell", title: stimulus.description }, picture(stimulus), stimulus.name)
    );
    const dimensions = new Intl.ListFormat("en").format(shown.dimensions);
    const caption = `${count(cells.length, "stimulus", "stimuli")} that differ in ${dimensions}.`;
    return h("figure", {}, grid(cells), h("figcaption", {}, caption));
  });
