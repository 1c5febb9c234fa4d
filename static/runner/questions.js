// The comprehension check before the task, and the researcher's own questions after it.

import { h } from "./dom.js";
import { form, show } from "./screen.js";
import { page, word } from "./texts.js";

const LONGEST_ANSWER = 5000;

export function hasFailedCheck(run) {
  const { attempts } = run.state.check;
  return !run.events.has("instructed") && attempts !== null && run.logged("check") >= attempts;
}

/** Resolves when the check is passed, or failed for the last time. */
export function comprehensionCheck(run, instructions) {
  const { questions, attempts } = run.state.check;
  if (!questions.length) return run.note("instructed", "yes");
  const atHand = h("details", {}, h("summary", {}, word("show_instructions")), instructions);
  demoteHeadings(atHand);
  return new Promise((resolve) => {
    const submit = (data) => {
      if (questions.some((_, index) => !data.has(index))) return word("answer_all");
      const passed = questions.every((question, index) => data.get(index) === question.answer);
      run.log("check", passed ? "passed" : "failed");
      if (passed) run.note("instructed", "yes");
      if (passed || hasFailedCheck(run)) return resolve();
      // Cleared, so that pressing the button twice cannot use up two attempts.
      sheet.reset();
      atHand.open = true;
      if (attempts === null) return word("check_wrong");
      return word("check_wrong_limited", { left: attempts - run.logged("check") });
    };
    const sheet = form(questions.map(field), "continue", submit);
    show("check", page("check"), sheet, atHand);
  });
}

export function ownQuestions(run) {
  const questions = run.state.questions.filter(({ name }) => !run.events.has(`question.${name}`));
  if (!questions.length) return;
  return new Promise((resolve) => {
    const submit = (data) => {
      const answers = questions.map((_, index) => (data.get(index) ?? "").trim());
      for (const [index, { prompt, required }] of questions.entries()) {
        if (required && !answers[index]) return word("answer_needed", { question: prompt });
        if (answers[index].length > LONGEST_ANSWER) {
          return word("answer_too_long", { question: prompt, limit: LONGEST_ANSWER });
        }
      }
      for (const [index, { name }] of questions.entries()) {
        if (answers[index]) run.note(`question.${name}`, answers[index]);
      }
      resolve();
    };
    show("questions", page("questions"), form(questions.map(field), "continue", submit));
  });
}

function field({ prompt, options, required = true }, name) {
  const title = [prompt, !required && h("span", { class: "hint" }, " ", word("optional"))];
  if (!options.length) {
    const box = h("textarea", { name, rows: 2, dir: "auto", required });
    return h("label", { class: "field" }, h("span", {}, title), box);
  }
  const radios = options.map((value) =>
    h("label", { class: "option" }, h("input", { type: "radio", name, value }), value)
  );
  return h("fieldset", { class: "field" }, h("legend", {}, title), radios);
}

function demoteHeadings(element) {
  for (const heading of element.querySelectorAll("h1")) {
    heading.replaceWith(h("h2", {}, [...heading.childNodes]));
  }
}
