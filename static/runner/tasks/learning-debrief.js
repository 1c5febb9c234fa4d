// A participant's own test answers, beside the true categories.

import { h, markup } from "../dom.js";
import { page, percent, word } from "../texts.js";

const WIDEST_GRID = 6;

/** `answers` holds how often each key was pressed for each stimulus. */
export function ownAnswers(script, answers) {
  const stimuli = Object.entries(script.stimuli)
    .map(([name, stimulus]) => ({ ...stimulus, counts: answers[name] ?? {} }))
    .filter(({ answer, counts }) => answer || total(counts))
    .sort((a, b) => a.coordinates.map((x, i) => x - b.coordinates[i]).find(Boolean) ?? 0);
  const trained = stimuli.filter((stimulus) => stimulus.answer);
  const right = sum(trained.map(({ answer, counts }) => counts[answer] ?? 0));
  const asked = sum(trained.map(({ counts }) => total(counts)));

  const cell = ({ picture }, key, otherwise, detail) => {
    const place = script.choices.findIndex((choice) => choice.key === key);
    const name = h("span", { dir: "auto" }, script.choices[place]?.name ?? word(otherwise));
    const label = h("p", { "data-group": place < 0 ? null : place }, name, detail);
    return h("li", {}, markup("picture", picture), label);
  };
  const yours = (stimulus) => {
    const all = total(stimulus.counts);
    const [[key, count] = [], [, next] = []] = Object.entries(stimulus.counts)
      .sort((a, b) => b[1] - a[1]);
    if (count === next) return cell(stimulus, null, all ? "undecided" : "unanswered");
    return cell(stimulus, key, null, h("small", {}, word("times", { count, all })));
  };
  const truth = (stimulus) => cell(stimulus, stimulus.answer, "untrained");
  const chart = (title, draw) => h("section", {}, h("h3", {}, word(title)), grid(stimuli, draw));
  return [
    page("debrief_answers"),
    // An efficient test may ask for few of the trained stimuli, or none.
    asked >= trained.length &&
    h("p", {}, word("debrief_score", { percent: percent(right / asked) })),
    trained.length < stimuli.length && h("p", {}, word("debrief_untrained")),
    h("div", { class: "comparison" }, chart("your_answers", yours), chart("true_groups", truth)),
  ];
}

function grid(stimuli, draw) {
  const levels = (axis) => new Set(stimuli.map(({ coordinates }) => coordinates[axis])).size;
  const isGrid = levels(0) * levels(1) === stimuli.length && levels(1) <= WIDEST_GRID;
  if (!isGrid || levels(1) <= 2) return h("ul", { class: "answers" }, stimuli.map(draw));
  // The first dimension grows upward, as on the projector.
  const upward = [...stimuli].sort((a, b) => b.coordinates[0] - a.coordinates[0]);
  const list = h("ul", { class: "answers" }, upward.map(draw));
  list.style.setProperty("--columns", levels(1));
  return list;
}

function total(counts) {
  return sum(Object.values(counts));
}

function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}
