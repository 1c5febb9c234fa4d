// Asking before something is done.

import { h } from "./dom.js";

/** `choices` maps each answer to its label; Cancel and Escape give "". `fields` must be valid. */
export function ask(message, choices, fields = []) {
  const buttons = Object.entries(choices).map(([value, label]) => h("button", { value }, label));
  const leave = { value: "", formnovalidate: true, autofocus: !fields.length };
  const row = h("div", { class: "row" }, buttons, h("button", leave, "Cancel"));
  const dialog = h(
    "dialog",
    { class: "card", "aria-labelledby": "question" },
    h("p", { id: "question" }, message),
    h("form", { method: "dialog", class: "stack" }, fields, row),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}
