// Trials that show one picture and take one answer: the screen's plates, and colors to name.

import { h } from "../dom.js";
import { word } from "../texts.js";
import { answerButton, termButtons, termInput } from "./naming-terms.js";

// Long enough for the last color's afterimage to weaken, and to tell two like colors apart.
const BLANK_MS = 300;
const ARROWS = { up: "↑", left: "←", right: "→", down: "↓" };

/** Hands answers to the trial that is waiting for one, if they were given after its onset. */
export class Answers {
  #take = null;

  /** Whether the answer was taken. */
  give = (entered, event) => this.#take?.(entered, event) ?? false;

  next(trial, onset) {
    const given = new Promise((resolve) => {
      this.#take = (entered, event) => {
        if (trial.signal.aborted || event.timeStamp < onset) return false;
        this.#take = null;
        resolve({ entered, event });
        return true;
      };
    });
    return trial.until(given);
  }
}

export function plateTrials(script) {
  const answers = new Answers();
  const picture = h("div", { class: "plate", role: "img", "aria-label": word("plate") });
  const buttons = Object.entries(ARROWS).map(([gap, arrow]) =>
    answerButton(gap, answers.give, h("span", { "aria-hidden": "true" }, arrow), word(`gap_${gap}`))
  );
  const view = h(
    "div",
    {},
    h("p", { class: "question" }, word("gap_question")),
    picture,
    h(
      "div",
      { class: "gaps", dir: "ltr" },
      buttons,
      answerButton("none", answers.give, word("gap_none")),
    ),
  );
  return {
    view,
    trial(trial) {
      addEventListener("keydown", (event) => {
        const gap = event.key?.replace("Arrow", "").toLowerCase();
        if (!(gap in ARROWS)) return;
        event.preventDefault();
        if (!event.repeat) answers.give(gap, event);
      }, { signal: trial.signal });
      return ask(trial, picture, answers, () => picture.innerHTML = script.plates[trial.stimulus]);
    },
  };
}

export function namingTrials(script) {
  const answers = new Answers();
  const picture = h("div", { class: "patch", role: "img", "aria-label": word("color") });
  const names = script.terms.length
    ? termButtons(script.terms, answers.give)
    : termInput(script.longest_term, answers.give);
  return {
    view: h("div", {}, h("p", { class: "question" }, word("name_question")), picture, names.view),
    trial(trial) {
      names.reset();
      return ask(
        trial,
        picture,
        answers,
        () => picture.style.background = script.chips[trial.stimulus],
      );
    },
  };
}

async function ask(trial, picture, answers, draw) {
  picture.style.visibility = "hidden";
  const start = await trial.show(draw);
  const onset = await trial.show(() => picture.style.visibility = "visible", start + BLANK_MS);
  const answer = await answers.next(trial, onset);
  picture.style.visibility = "hidden";
  trial.record({ ...answer, onset, offset: answer.event.timeStamp });
}
