// Single controls, each tied to a path of the draft.

import { button, h, redraw } from "./dom.js";
import { get, idOf, isLocked, set } from "./draft.js";
import { schemaAt } from "./schema.js";

/** Where the mistakes at this path, and below it, are shown. */
export const holder = (path, className, ...children) =>
  h("div", { class: className, "data-path": path.join(".") }, children);

/** What is not clearly a number stays as it was typed, for the server to name the mistake. */
function number(typed) {
  const decimal = /^-?[1-9]\d*,\d{3}$/.test(typed) ? typed : typed.replace(",", ".");
  return /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(decimal) && Number.isFinite(Number(decimal))
    ? Number(decimal)
    : typed;
}

function input(schema, value, store) {
  if (schema.type === "boolean") {
    const onchange = ({ target }) => store(target.checked);
    return h("input", { type: "checkbox", checked: value, onchange });
  }
  if (schema.enum) {
    const options = schema.optional ? [null, ...schema.enum] : schema.enum;
    return h(
      "select",
      { onchange: ({ target }) => store(options[target.selectedIndex]) },
      options.map((option) => h("option", { selected: option === value }, optionName(option))),
    );
  }
  const numeric = schema.type !== "string";
  const element = h(schema.maxLength > 2000 ? "textarea" : "input", {
    class: numeric ? "number" : undefined,
    dir: numeric ? undefined : "auto",
    placeholder: schema.optional ? "none" : undefined,
    autocomplete: "off",
    oninput({ target }) {
      if (schema.optional && !target.value.trim()) store(null);
      else store(numeric ? number(target.value.trim()) : target.value);
    },
  });
  return Object.assign(element, { value: value ?? "" });
}

const OPTION_NAMES = { null: "None", ltr: "Left to right", rtl: "Right to left" };

/** A key such as KeyF or ArrowLeft is listed as on the keyboard. */
export const optionName = (option) =>
  OPTION_NAMES[option] ??
    String(option).replace(/^(Key|Digit)(.)$/, "$2").replace(/^Arrow(.+)/, "$1 arrow");

/** `label` is for a control that has no visible one; `store` takes the place of `set`. */
export function control(path, { label, value = get(path), store = (v) => set(path, v) } = {}) {
  const element = input(schemaAt(path), value, store);
  element.setAttribute("aria-describedby", `${idOf(path)}-help ${idOf(path)}-mistake`);
  if (label) element.setAttribute("aria-label", label);
  return Object.assign(element, { id: idOf(path), disabled: isLocked(path) });
}

/** A button that changes what there is to fill in at `path`, and so redraws its part. */
export function action(path, text, change, { label, disabled, className = "small" } = {}) {
  const onclick = ({ currentTarget }) => {
    const around = currentTarget.closest(".part");
    const next = change();
    redraw(around);
    if (next) document.getElementById(idOf(next))?.focus();
  };
  return !isLocked(path) &&
    button(text, onclick, {
      id: idOf([...path, text]),
      "aria-label": label,
      disabled,
      class: className,
    });
}

export const remover = (path, label, disabled, remove = () => set(path, undefined)) =>
  action(path, "×", () => void remove(), { label, disabled, className: "quiet remove" });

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
