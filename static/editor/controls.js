// Single controls, each tied to a path of the draft.

import { button, h } from "./dom.js";
import { get, idOf, isLocked, set } from "./draft.js";
import { redraw } from "./parts.js";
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

/** `store` is given whether it is ticked, and the box. */
export function checkbox(checked, store, attributes = {}) {
  const onchange = ({ target }) => store(target.checked, target);
  return h("input", { type: "checkbox", checked, onchange, ...attributes });
}

function input(schema, value, store) {
  if (schema.type === "boolean") return checkbox(value, store);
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

/** Grows the list at `path`. `add(place)` gives the path of the control to go on in. */
export function adder(path, text, add) {
  const { length } = get(path);
  return action(path, text, () => add(length), { disabled: length >= schemaAt(path).maxItems });
}

/** Removes the item at `path` from its list, which keeps at least `fewest`. */
export function remover(path, name, { remove = () => set(path, undefined), fewest } = {}) {
  const list = path.slice(0, -1);
  return action(path, "×", () => void remove(), {
    label: `Remove ${name}`,
    disabled: get(list).length <= (fewest ?? schemaAt(list).minItems),
    className: "quiet remove",
  });
}
