// Has the server look over the draft, and shows its mistakes and its length.

import { draft, remember, STIMULI } from "./draft.js";
import { showMistakes } from "./mistakes.js";
import { announce } from "./parts.js";
import { say } from "./saving.js";
import { send } from "./server.js";
import { drawStimuli } from "./stimuli.js";

// Pictures are reviewed with the stimuli, so they need not travel again with every key press.
const ONE_PIXEL = "data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==";
const withoutPictures = (key, value) => key === "picture" ? ONE_PIXEL : value;

export const minutesShown = document.querySelector("#minutes span");

let reviews = 0;

export async function review() {
  const mine = ++reviews;
  remember();
  try {
    const inStimuli = await drawStimuli();
    const { mistakes, minutes } = await send("review", { draft: draft.design }, withoutPictures);
    if (mine !== reviews) return;
    const elsewhere = mistakes.filter(({ path }) => STIMULI.some((step, at) => path[at] !== step));
    showMistakes([...inStimuli, ...elsewhere]);
    minutesShown.textContent = minutes ? Math.max(Math.round(minutes), 1) : "?";
    announce("values");
  } catch (error) {
    say(error.message, "mistake");
  }
}
