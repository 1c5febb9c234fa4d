// Color naming: a vision screen, naming colors, then each term's best example and extent.

import { fill, h } from "../dom.js";
import { choose } from "../screen.js";
import { page, word } from "../texts.js";
import { ownColors, swatch } from "./naming-debrief.js";
import { chartTrials } from "./naming-marking.js";
import { termKey } from "./naming-terms.js";
import { namingTrials, plateTrials } from "./naming-trials.js";

const EXAMPLES = ["C3", "E7", "D13", "G22", "D31", "H37"];

export default function naming(run) {
  const { script } = run;
  const stage = h("div", { class: "naming" });
  const termOf = ({ stimulus, block }) => script.asked[stimulus] ?? ownTerms(run)[block.place - 1];
  const onChart = (trial) => trial.stimulus in script.asked;
  const marking = chartTrials(script, (trial) => ({
    term: termOf(trial),
    place: trial.block.place,
    count: Math.min(trial.block.count, script.terms.length || ownTerms(run).length),
  }));
  // Each has a `view`, which stays for a whole phase, and runs one `trial` in it.
  const parts = { screen: plateTrials(script), naming: namingTrials(script) };
  let chartSeen = false;

  return {
    surround: "gray",
    stage,
    instructions: () => [page("instructions"), examples(script)],
    prepare: () => checkDisplay(run),
    skips: (trial) => onChart(trial) && hasNamedAll(run) && !termOf(trial),
    debrief: ({ terms }) => ownColors(terms),

    intro(block, _previous, standard) {
      if (block.phase === "screen") return standard();
      if (block.phase === "naming") {
        const count = block.trials.filter((trial) => !run.isDone(trial)).length;
        return page(script.terms.length ? "naming_intro" : "typing_intro", { count });
      }
      const first = !chartSeen;
      chartSeen = true;
      return first && page("chart_intro");
    },

    trial(trial) {
      const part = parts[trial.block.phase] ?? marking;
      if (stage.firstChild !== part.view) fill(stage, part.view);
      stage.dataset.phase = trial.block.phase;
      return part.trial(trial);
    },
  };
}

function examples(script) {
  const swatches = EXAMPLES.map((label) => swatch(script.chips[label]));
  return h("div", { class: "samples", role: "img", "aria-label": word("examples") }, swatches);
}

async function checkDisplay(run) {
  run.note("color_gamut", ["rec2020", "p3"].find(hasGamut) ?? "srgb");
  if (run.events.has("night_mode")) return;
  const options = ["night_off", "night_unsure", "night_on"];
  const answer = await choose("night_mode", page("night_mode"), ...options);
  run.note("night_mode", answer.replace("night_", ""));
}

function hasGamut(name) {
  return matchMedia(`(color-gamut: ${name})`).matches;
}

function namingBlock(run) {
  return run.blocks.find((block) => block.phase === "naming");
}

function hasNamedAll(run) {
  return namingBlock(run).trials.every((trial) => run.isDone(trial));
}

/** The terms that were typed, most used first, each as it was first spelled. */
function ownTerms(run) {
  const uses = new Map();
  for (const { number } of namingBlock(run).trials) {
    const term = run.answers.get(number)?.entered;
    if (!term) continue;
    const key = termKey(term);
    if (!uses.has(key)) uses.set(key, { term: term.trim(), count: 0 });
    uses.get(key).count++;
  }
  return [...uses.values()].sort((a, b) => b.count - a.count).map(({ term }) => term);
}
