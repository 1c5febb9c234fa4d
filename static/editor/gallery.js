// The stimuli as pictures, laid out as the results will show them.

import { countStimuli, h, notice } from "./dom.js";
import { part } from "./parts.js";
import { shown } from "./stimuli.js";

const MOST_COLUMNS = 8;

export const picture = (stimulus) =>
  h("span", { class: "picture", "aria-hidden": "true" }, stimulus.svg.cloneNode(true));

/** Where the stimuli fill a lattice, the first half of the dimensions runs up and the rest across. */
export function grid(cells) {
  const half = Math.floor(shown.dimensions.length / 2);
  const [up, across] = [steps(0, half), steps(half)];
  const [rows, columns] = [up, across].map((places) => new Set(places).size);
  const taken = new Set(cells.map((_, index) => `${up[index]} ${across[index]}`));
  const isLattice = columns <= MOST_COLUMNS && taken.size === cells.length &&
    rows * columns === cells.length;
  if (isLattice) {
    cells.forEach((cell, at) => cell.style.gridArea = `${rows - up[at]} / ${across[at] + 1}`);
  }
  const element = h("div", { class: "stimuli" }, cells);
  const plain = cells.length <= 16 ? 4 : MOST_COLUMNS;
  element.style.setProperty("--columns", isLattice ? columns : plain);
  return element;
}

/** Each stimulus's rank, from 0, among the combinations of levels on these dimensions. */
function steps(first, end) {
  const points = shown.stimuli.map(({ coordinates }) => coordinates.slice(first, end));
  const sorted = points.toSorted((a, b) => a.map((x, at) => x - b[at]).find(Boolean) ?? 0);
  const distinct = [...new Set(sorted.map(String))];
  return points.map((point) => distinct.indexOf(String(point)));
}

export const gallery = () =>
  part("stimuli", () => {
    if (!shown.current) return notice("The stimuli appear once their settings have no mistake.");
    const cells = shown.stimuli.map((stimulus) =>
      h("div", { class: "cell", title: stimulus.description }, picture(stimulus), stimulus.name)
    );
    const dimensions = new Intl.ListFormat("en").format(shown.dimensions);
    const caption = `${countStimuli(cells.length)} that differ in ${dimensions}.`;
    return h("figure", {}, grid(cells), h("figcaption", {}, caption));
  });
