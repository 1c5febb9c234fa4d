// The stage of a learning trial: a fixation mark, the stimulus, a mask and a line of feedback.

import { calibrate } from "../calibration.js";
import { pixelRatio } from "../device.js";
import { fill, h, markup } from "../dom.js";
import { wayBack } from "../exits.js";
import { choose, show } from "../screen.js";
import { page, word } from "../texts.js";
import { welcome } from "../welcome.js";

const MASK_SIDE = 8;

export class Display {
  #run;
  #buttons;
  #calibratedAt = null; // the pixel ratio
  #logged = null;
  #stimulus = h("div", { class: "stimulus", role: "img", "aria-label": word("stimulus") });
  #mask = h("div", { class: "mask" });
  #field = h("div", { class: "field-of-view" }, h("div", { class: "fixation" }), this.#stimulus);
  #feedback = h("p", { class: "feedback", role: "status" });

  constructor(run, buttons) {
    this.#run = run;
    this.#buttons = buttons;
    this.stage = h("div", { class: "stage" }, this.#field, this.#feedback);
    this.stage.style.setProperty("--jitter", run.script.display.jitter);
    if (run.script.timing.mask_ms) this.#buildMask();
  }

  /** Makes the stimuli their physical size, if the design names one. */
  async fit() {
    this.stage.append(this.#buttons);
    this.show("nothing");
    this.say();
    const { width_cm } = this.#run.script.display;
    while (width_cm && this.#calibratedAt !== pixelRatio()) {
      const perCm = await calibrate(
        this.#run,
        this.#calibratedAt ? "recalibration" : "calibration",
      );
      this.stage.style.setProperty("--side", `${width_cm * perCm}px`);
      if (this.#fits()) this.#calibratedAt = pixelRatio();
      else await choose("too_small", [page("too_small"), wayBack(welcome.exits.wrong_device)]);
    }
  }

  /** Draws the picture unseen, at a place of its own. */
  load(picture) {
    this.#stimulus.innerHTML = picture;
    const side = this.#field.offsetWidth;
    const reach = this.#run.script.display.jitter * side * devicePixelRatio;
    // Whole device pixels, so that lines are equally sharp wherever they land.
    const shift = () => `${Math.round((2 * Math.random() - 1) * reach) / devicePixelRatio}px`;
    Object.assign(this.#stimulus.style, { left: shift(), top: shift() });
    this.#mask.style.rotate = `${90 * Math.floor(4 * Math.random())}deg`;
    this.#logSize(side);
  }

  decoded() {
    const images = [...this.#stimulus.querySelectorAll("image")];
    return Promise.allSettled(images.map((image) => image.decode?.()));
  }

  /** One of fixation, stimulus, mask and nothing. */
  show(part) {
    this.stage.dataset.showing = part;
  }

  say(verdict = "", text = "") {
    this.stage.dataset.verdict = verdict;
    this.#feedback.textContent = text;
  }

  #fits() {
    show("measuring", this.stage);
    const reach = this.#field.offsetWidth * (1 + 2 * this.#run.script.display.jitter);
    return reach <= innerWidth && this.stage.getBoundingClientRect().bottom <= innerHeight;
  }

  #logSize(side) {
    if (this.#logged?.width_px === side && this.#logged.pixel_ratio === pixelRatio()) return;
    const trials_done = this.#run.trialsDone;
    this.#logged = { trials_done, width_px: side, pixel_ratio: pixelRatio() };
    this.#run.log("display", JSON.stringify(this.#logged));
  }

  // A jumble of the study's own stimuli masks lines with lines, and colors with colors.
  #buildMask() {
    const stimuli = Object.values(this.#run.script.stimuli);
    const pieces = Array.from({ length: MASK_SIDE ** 2 }, (_, index) => {
      const piece = markup("piece", stimuli[Math.floor(Math.random() * stimuli.length)].picture);
      const place = (cell) => `${100 * (cell + Math.random()) / MASK_SIDE}%`;
      Object.assign(piece.style, {
        left: place(index % MASK_SIDE),
        top: place(Math.floor(index / MASK_SIDE)),
        rotate: `${360 * Math.random()}deg`,
        zIndex: Math.floor(Math.random() * MASK_SIDE ** 2),
      });
      return piece;
    });
    fill(this.#mask, pieces);
    this.#mask.style.inset = `${-100 * this.#run.script.display.jitter}%`;
    this.#field.append(this.#mask);
  }
}
