// Asking for files.

import { h } from "./dom.js";
import { idOf } from "./draft.js";

export const TABLES = ".csv,.tsv,.txt,.xlsx";

/** A button that asks for files. It shows what `read(files, say)` says, or why it failed. */
export function filePicker(text, { accept, multiple = false }, read) {
  const id = idOf(["file", text]);
  const say = (message, className = "muted") =>
    Object.assign(document.getElementById(`${id}-note`), { textContent: message, className });
  async function onchange({ target }) {
    const files = [...target.files];
    target.value = ""; // so that the same file can be chosen again once it is mended
    try {
      say("Reading…");
      await read(files, say);
    } catch (error) {
      say(error.message, "mistake");
    }
  }
  const picker = { type: "file", id, accept, multiple, onchange, class: "visually-hidden" };
  return h(
    "div",
    { class: "picker" },
    h("label", { class: "button" }, text, h("input", picker)),
    h("p", { id: `${id}-note`, role: "status" }),
  );
}
