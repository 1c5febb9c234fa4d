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
  form.querySelectorAll("[aria-invalid]").forEach((input) => input.ariaInvalid = null);
  for (const { path, message } of mistakes) {
    const holder = holderOf(path);
    const below = path.join(".").slice(holder.dataset.path?.length ?? 0).replace(/^\./, "");
    const sentence = `${message[0].toUpperCase()}${message.slice(1)}.`;
    const id = `${idOf(path)}-mistake`;
    const note = { id, class: "mistake", tabindex: -1, "data-field": idOf(path) };
    const named = below && below !== "categories";
    holder.append(h("p", note, named ? `${inWords(below)}: ${message}.` : sentence));
    document.getElementById(idOf(path))?.setAttribute("aria-invalid", true);
  }
  counter.hidden = !mistakes.length;
  counter.textContent = count(mistakes.length, "mistake");
}

export function goToMistake() {
  const note = form.querySelector(".mistake[data-field]");
  for (let around = note; around; around = around.parentElement) {
    around.hidden = false;
    if (around.matches("details")) around.open = true;
  }
  note?.scrollIntoView({ block: "center" });
  (document.getElementById(note?.dataset.field) ?? note)?.focus({ preventScroll: true });
}

counter.onclick = goToMistake;
form.addEventListener("drawn", () => showMistakes());
