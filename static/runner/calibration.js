// Physical size, from an outline matched to a bank card (ISO/IEC 7810 ID-1).

import { h } from "./dom.js";
import { choose } from "./screen.js";
import { page, word } from "./texts.js";

const CARD_CM = { long: 8.56, short: 5.398 };
const NOMINAL_PIXELS_PER_CM = 96 / 2.54;

/** Resolves to CSS pixels per centimeter at the present zoom. */
export async function calibrate(run, text = "calibration") {
  const card = h("div", { class: "bank-card" });
  // A phone is narrower than a card is long.
  const upright = innerWidth < 600;
  const [width, height] = upright ? [CARD_CM.short, CARD_CM.long] : [CARD_CM.long, CARD_CM.short];
  const resize = () => {
    card.style.width = `${width * slider.value}px`;
    card.style.height = `${height * slider.value}px`;
  };
  const slider = h("input", {
    type: "range",
    min: 10,
    max: 120,
    step: 0.1,
    value: run.events.get("pixels_per_cm") ?? NOMINAL_PIXELS_PER_CM,
    oninput: resize,
  });
  resize();
  const control = h("label", { class: "field" }, h("span", {}, word("card_size")), slider);
  await choose("calibration", [page(text), control, h("div", { class: "card-table" }, card)]);
  if (run.events.has("pixels_per_cm")) run.log("pixels_per_cm", slider.value);
  else run.note("pixels_per_cm", slider.value);
  return Number(slider.value);
}
