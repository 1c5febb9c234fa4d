// Which stimuli each condition puts in which category, and keeping that when the stimuli change.

import { changed, CONDITIONS, get } from "./draft.js";

/** Only trained stimuli have a frequency. */
export function assign(condition, categories, frequencies = Object.entries(condition.frequencies)) {
  const trained = new Set(categories.flatMap(([, members]) => members));
  condition.categories = Object.fromEntries(categories);
  condition.frequencies = Object.fromEntries(frequencies.filter(([name]) => trained.has(name)));
}

export const labelsOf = (condition) => Object.keys(condition.categories);

/** Makes the conditions name the stimuli of `after`. Both have a `family` and its `stimuli`. */
export function follow(before, after) {
  const named = before.family === after.family ? before.stimuli : switchFamily(before, after);
  const successor = successors(named, after.stimuli);
  if (!successor) return;
  const known = new Set(successor.values());
  const renamed = (name) => successor.has(name) ? successor.get(name) : name;
  const kept = (members) => [...new Set(members.map(renamed))].filter((n) => n && known.has(n));
  for (const condition of get(CONDITIONS)) {
    assign(
      condition,
      Object.entries(condition.categories).map(([label, members]) => [label, kept(members)]),
      Object.entries(condition.frequencies).map(([name, times]) => [renamed(name), times]),
    );
  }
  changed();
}

const setAside = new Map();

/** A look at another family loses no sorting. Gives the stimuli that the conditions now name. */
function switchFamily(before, after) {
  const conditions = get(CONDITIONS);
  const sortings = new Map(conditions.map((condition) => [condition, structuredClone(condition)]));
  setAside.set(before.family, { stimuli: before.stimuli, sortings });
  const earlier = setAside.get(after.family);
  const fits = (condition) =>
    earlier?.sortings.has(condition) &&
    labelsOf(condition).join() === labelsOf(earlier.sortings.get(condition)).join();
  if (!conditions.every(fits)) return before.stimuli;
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
