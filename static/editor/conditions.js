// Conditions: choose a category, then click the stimuli that belong to it.

import { adder, checkbox, control, holder, remover } from "./controls.js";
import { button, countStimuli, h, notice } from "./dom.js";
import { changed, CONDITIONS, get, idOf, isDirty, isLocked, set } from "./draft.js";
import { grid, picture } from "./gallery.js";
import { part, redraw } from "./parts.js";
import { save } from "./saving.js";
import { assign, labelsOf } from "./sorting.js";
import { shown } from "./stimuli.js";

const OFF = ["recruitment", "conditions_off"];

const brushes = new WeakMap(); // the place of the category that a click gives, per condition
let showFrequencies = false;

export const conditions = () =>
  part("stimuli categories", () => {
    const all = get(CONDITIONS);
    showFrequencies ||= all.some((condition) => Object.keys(condition.frequencies).length);
    const store = (ticked, box) => {
      showFrequencies = ticked;
      if (!ticked) all.forEach((_, at) => set([...CONDITIONS, at, "frequencies"], {}));
      redraw(box);
    };
    const disabled = isLocked(CONDITIONS);
    const toggle = checkbox(showFrequencies, store, { id: "frequencies", disabled });
    const add = adder(CONDITIONS, "Add condition", addCondition);
    const cards = h("div", { class: "conditions" }, all.map((_, index) => card(index)));
    const frequencies = h("label", {}, toggle, "Train some stimuli more often than others");
    return holder(
      CONDITIONS,
      "stack",
      holder(OFF, "", cards),
      h("div", { class: "spread" }, add, frequencies),
    );
  });

function addCondition(place) {
  const all = get(CONDITIONS);
  let number = place + 1;
  while (all.some(({ name }) => name === `condition-${number}`)) number++;
  const categories = Object.fromEntries(labelsOf(all[0]).map((label) => [label, []]));
  set([...CONDITIONS, place], { name: `condition-${number}`, categories, frequencies: {} });
  return [...CONDITIONS, place, "name"];
}

function card(index) {
  const path = [...CONDITIONS, index];
  const condition = get(path);
  const isOn = () => !get(OFF).includes(condition.name);
  const others = () => get(OFF).filter((name) => name !== condition.name);
  const rename = (name) => {
    if (!isOn()) set(OFF, [...others(), name]);
    set([...path, "name"], name);
  };
  const remove = () => {
    set(OFF, others());
    set(path, undefined);
  };
  const turn = (ticked) => {
    const alone = !isDirty();
    set(OFF, ticked ? others() : [...others(), condition.name]);
    if (alone) save();
  };
  const on = checkbox(isOn(), turn, { role: "switch", id: idOf([...path, "on"]) });
  const label = `Condition ${index + 1}`;
  const name = control([...path, "name"], { label: `Name of ${label}`, store: rename });
  const element = holder(
    path,
    "condition",
    h(
      "div",
      { class: "entry" },
      holder([...path, "name"], "", name),
      h("label", {}, on, "On"),
      remover(path, label, { remove }),
    ),
    part("", () => [palette(path, condition), structure(path, condition)]),
  );
  return Object.assign(element, { role: "group", ariaLabel: label });
}

function brushOf(condition) {
  const place = brushes.get(condition) ?? 0;
  return place < labelsOf(condition).length ? place : 0;
}

function palette(path, condition) {
  const brush = ([label, members], place) => {
    const choose = ({ currentTarget }) => {
      brushes.set(condition, place);
      redraw(currentTarget);
    };
    return button([h("span", { class: "tag" }, label), ` × ${members.length}`], choose, {
      id: idOf([...path, "brush", place]),
      class: `small brush category-${place}`,
      disabled: isLocked(path),
      "aria-label": `Category ${label}: ${countStimuli(members.length)}`,
      "aria-pressed": String(!isLocked(path) && place === brushOf(condition)),
    });
  };
  return h("div", { class: "row" }, Object.entries(condition.categories).map(brush));
}

function structure(path, condition) {
  if (!shown.current) return notice("Complete the stimuli above first.");
  const categories = Object.entries(condition.categories);
  const cells = shown.stimuli.map((stimulus) => {
    const { name } = stimulus;
    const place = categories.findIndex(([, members]) => members.includes(name));
    const label = categories[place]?.[0];
    const paint = ({ currentTarget }) => {
      const brush = brushOf(condition);
      const belongs = (other, at) =>
        other === stimulus ? at === brush && at !== place : categories[at][1].includes(other.name);
      const members = (at) => shown.stimuli.filter((s) => belongs(s, at)).map((s) => s.name);
      assign(condition, categories.map(([label], at) => [label, members(at)]));
      changed();
      redraw(currentTarget);
    };
    const tag = label && h("span", { class: "tag" }, label);
    const cell = button([picture(stimulus), name, tag], paint, {
      id: idOf([...path, "stimulus", name]),
      class: label ? `cell category-${place}` : "cell",
      disabled: isLocked(path),
      "aria-label": `Stimulus ${name}: ${label ? `category ${label}` : "only at test"}`,
    });
    return h("div", {}, cell, showFrequencies && label && frequency(path, name));
  });
  return grid(cells);
}

function frequency(condition, name) {
  const path = [...condition, "frequencies", name];
  const store = (times) => set(path, times === 1 ? undefined : times);
  const input = control(path, { label: `Frequency of ${name}`, value: get(path) ?? 1, store });
  return h("div", { class: "frequency" }, "×", input);
}
