// Waiting for the server, which may stay away.

import { h } from "./dom.js";
import { actions, button, haltWithRestart, show } from "./screen.js";
import { page } from "./texts.js";

/** Shows the page `name` until `answer` arrives. With an outbox, it offers the file meanwhile. */
export function waitFor(answer, name = "connecting", outbox = null) {
  show(name, page(name), h("div", { class: "pulse" }), outbox && fileOffer(outbox));
  return answer;
}

/** Visible only while the server cannot be reached, or has lost the run. */
export function fileOffer(outbox) {
  if (!outbox.unsent.length) return null;
  const offer = (when, name) => h("div", { class: when }, page(name), actions(saveButton(outbox)));
  return [offer("while-offline", "unsent"), offer("while-lost", "lost")];
}

export function showProblem(error, outbox) {
  const detail = h("p", { class: "hint", lang: "en", dir: "ltr" }, error.message);
  haltWithRestart("problem", detail, outbox && actions(saveButton(outbox)));
}

export function saveButton(outbox) {
  return button("save_file", () => {
    const file = outbox.asFile();
    h("a", { href: URL.createObjectURL(file), download: file.name }).click();
  });
}
