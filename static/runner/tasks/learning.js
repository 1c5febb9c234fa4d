// Category learning. A task module's default export takes the run and returns what `main.js` and
// `blocks.js` call: instructions, prepare, intro, ready, stage, adapt, trial and debrief.

import { h } from "../dom.js";
import { page, percent, word } from "../texts.js";
import { adapted } from "./learning-adaptation.js";
import { Choices } from "./learning-choices.js";
import { ownAnswers } from "./learning-debrief.js";
import { instructions, practice } from "./learning-instructions.js";
import { Display } from "./learning-display.js";
import { runTrial } from "./learning-trial.js";

export default function learning(run) {
  const { script } = run;
  const choices = new Choices(script.choices);
  const display = new Display(run, choices.row);
  return {
    surround: script.surround,
    stage: display.stage,
    instructions: () => instructions(script),
    prepare: () => practice(choices),
    ready: () => display.fit(),
    adapt: (planned) => adapted(planned, script.adaptation, run.answers),
    trial: (trial) => runTrial(trial, script, display, choices),
    debrief: ({ answers }) => ownAnswers(script, answers),

    intro(block, previous, standard) {
      if (block.phase !== "training") return standard();
      const goal = block.pass_mark !== null && word("criterion", {
        needed: block.pass_mark,
        trials: block.trials.length,
      });
      const scored = previous?.trials.every((trial) => run.answers.has(trial.number));
      const right = scored && previous.trials.filter((t) => run.answers.get(t.number).correct);
      return [
        previous && goal ? page("break_until_learned") : standard(),
        scored && score(right.length, previous.trials.length),
        goal && h("p", {}, goal),
      ];
    },
  };
}

function score(correct, trials) {
  const values = { correct, trials, percent: percent(correct / trials) };
  return h("p", { class: "score" }, word("block_score", values));
}
