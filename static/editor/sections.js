// Which part of the design goes where on the page.

import { categories } from "./categories.js";
import { checkQuestion } from "./check.js";
import { conditions } from "./conditions.js";
import { holder } from "./controls.js";
import { h, hint, notice } from "./dom.js";
import { get, start, STIMULI } from "./draft.js";
import { field, fields, ownForms } from "./form.js";
import { gallery } from "./gallery.js";
import { images } from "./images.js";
import { measured } from "./measured.js";
import { part } from "./parts.js";
import { storyboard } from "./storyboard.js";
import { texts } from "./texts.js";

ownForms.set("Images", images).set("CheckQuestion", checkQuestion);

const otherFamily = () =>
  part("stimuli", () =>
    get(STIMULI).family !== start.saved.procedure.stimuli.family &&
    notice("Reread the description, the texts and the check: they may describe the old stimuli."));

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
