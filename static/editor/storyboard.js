// One training trial as a strip of screens.

import { optionName } from "./controls.js";
import { h } from "./dom.js";
import { get } from "./draft.js";
import { picture } from "./gallery.js";
import { part } from "./parts.js";
import { shown } from "./stimuli.js";

const frame = (title, time, ...screen) =>
  h(
    "li",
    {},
    h("div", { class: "screen", "aria-hidden": "true" }, screen),
    h("b", {}, title),
    time,
  );

export const storyboard = () =>
  part("stimuli values", () => {
    const { timing, names, keys, conditions } = get(["procedure"]);
    const trained = Object.values(conditions[0].categories)[0][0];
    const stimulus = shown.stimuli.find(({ name }) => name === trained) ?? shown.stimuli[0];
    if (!stimulus) return null;
    const answers = () =>
      h(
        "span",
        { class: "answers" },
        names.map((name, place) => h("span", {}, `${optionName(keys[place])} ${name}`)),
      );
    const response = timing.deadline_ms ? `up to ${timing.deadline_ms} ms` : "no deadline";
    const limited = timing.exposure_ms !== null;
    return h(
      "ol",
      { class: "storyboard", "aria-label": "A training trial" },
      frame("Fixation", `${timing.fixation_ms} ms`, "+"),
      frame(
        "Stimulus",
        limited ? `${timing.exposure_ms} ms` : response,
        picture(stimulus),
        answers(),
      ),
      timing.mask_ms > 0 &&
        frame("Mask", `${timing.mask_ms} ms`, h("span", { class: "picture mask" }), answers()),
      limited && frame("Response", response, h("span", { class: "picture" }), answers()),
      frame("Feedback", `${timing.feedback_ms} ms`, `✓ ${names[0]}`),
    );
  });
