// Measured coordinates, which analyses use in place of the stimuli's levels.

import { action, filePicker, holder } from "./controls.js";
import { announce, count, h, part } from "./dom.js";
import { get, set } from "./draft.js";
import { TABLES } from "./images.js";
import { upload } from "./server.js";
import { shown } from "./stimuli.js";

const MEASURED = ["analysis", "coordinates"];

async function read([file], say) {
  const stimuli = shown.stimuli.map(({ name }) => name);
  const { coordinates } = await upload("table", file, { stimuli, dimensions: shown.dimensions });
  set(MEASURED, coordinates);
  announce("measured");
  say(`Read ${count(stimuli.length, "stimulus", "stimuli")}.`);
}

function table() {
  const entries = Object.entries(get(MEASURED));
  const columns = ["stimulus", ...shown.dimensions];
  if (!entries.length) {
    return h(
      "p",
      {},
      "None are set. The table needs the columns ",
      h("code", {}, columns.join(", ")),
      ".",
    );
  }
  const row = (tag, cells) => h("tr", {}, cells.map((cell) => h(tag, {}, `${cell}`)));
  const body = h("tbody", {}, entries.map(([name, point]) => row("td", [name, ...point])));
  const region = { role: "region", tabindex: 0, "aria-label": "Table of measured coordinates" };
  return [
    h(
      "div",
      { class: "scroll measured", ...region },
      h("table", {}, h("thead", {}, row("th", columns)), body),
    ),
    action(MEASURED, "Use the levels again", () => set(MEASURED, {})),
  ];
}

export const measured = () => [
  h(
    "p",
    { class: "muted" },
    "A step on one dimension need not look as large as a step on another. With coordinates from " +
      "multidimensional scaling, the fitted weights show attention alone. Participants see no change.",
  ),
  part("stimuli measured", () => holder(MEASURED, "stack", table())),
  filePicker("Read measured coordinates", { accept: TABLES }, read),
];
