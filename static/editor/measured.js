// Measured coordinates, which analyses use in place of the stimuli's levels.

import { action, holder } from "./controls.js";
import { countStimuli, h, hint, scrollingTable } from "./dom.js";
import { get, set } from "./draft.js";
import { filePicker, TABLES } from "./files.js";
import { announce, part } from "./parts.js";
import { upload } from "./server.js";
import { shown } from "./stimuli.js";

const MEASURED = ["analysis", "coordinates"];

async function read([file], say) {
  const stimuli = shown.stimuli.map(({ name }) => name);
  const { coordinates } = await upload("table", file, { stimuli, dimensions: shown.dimensions });
  set(MEASURED, coordinates);
  announce("measured");
  say(`Read ${countStimuli(stimuli.length)}.`);
}

function table() {
  const entries = Object.entries(get(MEASURED));
  const columns = ["stimulus", ...shown.dimensions];
  if (!entries.length) {
    const needed = h("code", {}, columns.join(", "));
    return h("p", {}, "None are set. The table needs the columns ", needed, ".");
  }
  const rows = entries.map(([name, point]) => [name, ...point]);
  return [
    scrollingTable("Table of measured coordinates", "measured", columns, rows),
    action(MEASURED, "Use the levels again", () => set(MEASURED, {})),
  ];
}

export const measured = () => [
  hint(
    "A step on one dimension need not look as large as a step on another. With coordinates from " +
      "multidimensional scaling, the fitted weights show attention alone. Participants see no change.",
  ),
  part("stimuli measured", () => holder(MEASURED, "stack", table())),
  filePicker("Read measured coordinates", { accept: TABLES }, read),
];
