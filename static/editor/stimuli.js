// The draft's stimuli as the server draws them.

import { markup } from "../runner/dom.js";
import { draft, get, same, STIMULI } from "./draft.js";
import { announce } from "./parts.js";
import { send } from "./server.js";
import { follow } from "./sorting.js";

/** The latest stimuli that could be drawn. `current` is false while the family has a mistake. */
export const shown = { stimuli: [], dimensions: [], current: true };

let asked;
let mistakes = [];
let following = false;

// A design that replaces the draft brings conditions that fit its own stimuli.
draft.addEventListener("replace", () => following = false);

/** Draws the stimuli again if they have changed, and gives the family's mistakes. */
export async function drawStimuli() {
  if (!get(STIMULI)) return [];
  if (!same(get(STIMULI), asked)) {
    const family = structuredClone(get(STIMULI));
    const answer = await send("stimuli", { draft: family });
    if (!same(get(STIMULI), family)) return drawStimuli();
    [asked, mistakes] = [family, answer.mistakes];
    if (answer.stimuli) {
      answer.family = get(STIMULI).family;
      if (following) follow(shown, answer);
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
