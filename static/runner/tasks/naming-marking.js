// Trials on the whole chart: a term's best example, and its extent.

import { h } from "../dom.js";
import { word } from "../texts.js";
import { Chart } from "./naming-chart.js";
import { answerButton } from "./naming-terms.js";
import { Answers } from "./naming-trials.js";

/** `asked(trial)` gives the term, and its place among the count of terms. */
export function chartTrials(script, asked) {
  const answers = new Answers();
  const [count, question, hint, keys] = ["hint", "question", "hint", "hint with-keyboard"].map(
    (name) => h("p", { class: name }),
  );
  const message = h("p", { class: "complaint", role: "alert" });
  const preview = h("div", { class: "preview" });
  const chart = new Chart(script.chips, ([first]) => {
    message.textContent = "";
    // So that a slip of the finger cannot throw away the marks made.
    none.disabled = Boolean(first) && chart.several;
    preview.style.background = script.chips[first] ?? "";
  });
  const submit = (_, event) => {
    if (chart.selection.length) answers.give(chart.selection, event);
    else message.textContent = word("pick_needed");
  };
  chart.view.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.repeat) submit(null, event);
  });
  const next = answerButton("next", submit, word("next"));
  next.classList.add("primary");
  const none = answerButton("none", (_, event) => answers.give([], event), word("none_fits"));
  const buttons = h("div", { class: "actions" }, preview, next, none);
  let shown = null;

  return {
    view: h("div", {}, count, question, hint, chart.view, message, buttons, keys),
    async trial(trial) {
      const values = asked(trial);
      const kind = trial.block.phase === "extent" ? "extent" : "best";
      const onset = await trial.show(() => {
        count.textContent = word("term_count", values);
        question.textContent = word(`${kind}_question`, values);
        hint.textContent = word(`${kind}_hint`);
        keys.textContent = word(`${kind}_keys`);
        preview.style.visibility = kind === "extent" ? "hidden" : "";
        // After a pause, the marks made so far are still there.
        if (shown !== trial.number) chart.reset(question.textContent, kind === "extent");
        shown = trial.number;
        chart.view.focus({ preventScroll: true });
      });
      const { entered: selection, event } = await answers.next(trial, onset);
      trial.record({ entered: values.term, selection, event, onset });
    },
  };
}
