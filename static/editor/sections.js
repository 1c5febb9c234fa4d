// Which part of the design goes where on the page.

import { categories } from "./categories.js";
import { conditions } from "./conditions.js";
import { holder } from "./controls.js";
import { h, part } from "./dom.js";
import { get, start } from "./draft.js";
import { field, fields, ownForms } from "./form.js";
import { images } from "./images.js";
import { measured } from "./measured.js";
import { gallery, STIMULI } from "./stimuli.js";
import { storyboard } from "./storyboard.js";
import { checkQuestion, texts } from "./texts.js";

ownForms.set("Images", images).set("CheckQuestion", checkQuestion);

const hint = (text) => h("p", { class: "muted" }, text);

const otherFamily = () =>
  part("stimuli", () =>
    get(STIMULI).family !== start.saved.procedure.stimuli.family && h(
      "p",
      { class: "notice" },
      "Reread the instructions and the check below: they may describe the old stimuli.",
    ));

const IN_OWN_SECTIONS = ["stimuli", "conditions", "names", "counterbalance_names", "keys"];

// A task that has no entry here gets one section with all of its fields.
const TASKS = {
  learning: {
    before: {
      Stimuli: () => [h("div", { class: "beside" }, field(STIMULI), gallery()), otherFamily()],
      Categories: () => part("categories", categories),
      Conditions: () => [
        hint(
          "Each participant gets one condition. Choose a category, then click its stimuli; a " +
            "second click takes one out. Stimuli in no category appear only at test.",
        ),
        conditions(),
      ],
      Trials: () => [
        storyboard(),
        fields(["procedure"], [...IN_OWN_SECTIONS, "devices"]),
        field(["procedure", "devices"]),
      ],
    },
    after: { "Measured coordinates": measured },
  },
};
const PLAIN = { before: { Procedure: () => fields(["procedure"]) } };
const ELSEWHERE = ["procedure", "language", "direction", "texts", "check", "questions"];
const ON_OTHER_PAGES = ["recruitment", "analysis"];

export function sections() {
  const task = TASKS[get(["procedure", "task"])] ?? PLAIN;
  return Object.entries({
    About: () => fields([], [...ELSEWHERE, ...ON_OTHER_PAGES]),
    ...task.before,
    Texts: texts,
    Check: () => [
      hint("Asked after the instructions, until the answers are right."),
      holder(["check"], "", fields(["check"])),
    ],
    Questions: () => [hint("Your own, asked after the last trial."), field(["questions"])],
    ...task.after,
  });
}
