// Shows each mistake at its field, or at the nearest part of the form around that field.

import { count, h } from "./dom.js";
import { idOf } from "./draft.js";
import { inWords } from "./schema.js";

const form = document.getElementById("editor");
const counter = document.getElementById("mistakes");
let current = [];

function holderOf(path) {
  const selector = `[data-path="${CSS.escape(path.join("."))}"]`;
  return path.length ? form.querySelector(selector) ?? holderOf(path.slice(0, -1)) : form;
}

export function showMistakes(mistakes = current) {
  current = mistakes;
  form.querySelectorAll(".mistake[data-field]").forEach((note) => note.remove());
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-errormessage");
  }
  for (const [index, { path, message }] of mistakes.entries()) {
    const holder = holderOf(path);
    const below = path.join(".").slice(holder.dataset.path?.length ?? 0).replace(/^\./, "");
    const sentence = `${message[0].toUpperCase()}${message.slice(1)}.`;
    const id = `mistake-${index}`;
    const note = { id, class: "mistake", tabindex: -1, "data-field": idOf(path) };
    const named = below && below !== "categories";
    holder.append(h("p", note, named ? `${inWords(below)}: ${message}.` : sentence));
    const input = document.getElementById(idOf(path));
    input?.setAttribute("aria-invalid", true);
    input?.setAttribute("aria-errormessage", id);
  }
  counter.hidden = !mistakes.length;
  counter.textContent = count(mistakes.length, "mistake");
}

export function goToMistake() {
  const note = form.querySelector(".mistake[data-field]");
  note?.closest("details")?.setAttribute("open", "");
  note?.scrollIntoView({ block: "center" });
  (document.getElementById(note?.dataset.field) ?? note)?.focus({ preventScroll: true });
}

counter.onclick = goToMistake;
form.addEventListener("drawn", () => showMistakes());
