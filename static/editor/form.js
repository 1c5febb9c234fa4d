// Forms made from the schema, so that a new field, family or task needs nothing here.

import { adder, checkbox, control, holder, optionName, remover } from "./controls.js";
import { h } from "./dom.js";
import { get, idOf, isLocked, set } from "./draft.js";
import { redraw } from "./parts.js";
import { blank, chosen, inWords, kindsOf, labelOf, resolved, schemaAt } from "./schema.js";

/** Forms for the models that deserve a better one, by class name. */
export const ownForms = new Map();

function help(path) {
  const { description } = schemaAt(path);
  return description && h("small", { id: `${idOf(path)}-help` }, description);
}

/** The fields of the model at `path`, but for those that are shown elsewhere. */
export function fields(path, elsewhere = []) {
  const { properties } = chosen(schemaAt(path), get(path));
  const names = Object.keys(properties)
    .filter((name) => !elsewhere.includes(name) && !("const" in properties[name]));
  return h("div", { class: "fields" }, names.map((name) => field([...path, name])));
}

export function field(path) {
  const schema = schemaAt(path);
  if (schema.discriminator) return choiceOfKind(path, schema);
  if (schema.properties) return group(path, model(path));
  if (schema.type === "array") return group(path, list(path, schema));
  if (schema.type === "object") return group(path, h("p", {}, "Edit this in the design file."));
  const input = control(path);
  const parts = schema.type === "boolean" ? [input, labelOf(path)] : [labelOf(path), input];
  const wide = schema.maxLength > 100 || schema.type === "boolean";
  return holder(path, wide ? "field wide" : "field", h("label", {}, parts), help(path));
}

const group = (path, content) =>
  holder(path, "wide", h("fieldset", {}, h("legend", {}, labelOf(path)), help(path), content));

const model = (path) => (ownForms.get(chosen(schemaAt(path), get(path)).type_name) ?? fields)(path);

// What was filled in for another kind comes back when that kind is chosen again.
const setAside = new Map();

function choiceOfKind(path, schema) {
  const tag = schema.discriminator.propertyName;
  const options = kindsOf(schema).map(([name, kind]) => {
    const onchange = ({ target }) => {
      setAside.set(idOf([...path, get(path)[tag]]), get(path));
      set(path, setAside.get(idOf([...path, name])) ?? blank(kind));
      redraw(target);
    };
    const radio = h("input", {
      type: "radio",
      name: idOf(path),
      id: idOf([...path, tag, name]),
      checked: get(path)[tag] === name,
      disabled: isLocked(path),
      onchange,
    });
    return h("label", { class: "pill" }, radio, kind.summary?.split("\n")[0] ?? inWords(name));
  });
  const kinds = { class: "row", role: "radiogroup", "aria-label": inWords(tag) };
  return holder(path, "wide stack", h("div", kinds, options), model(path));
}

function list(path, schema) {
  const item = resolved(schema.items ?? schema.prefixItems[0]);
  if (item.enum) return checkboxes(path, item.enum);
  const values = get(path);
  const fixed = schema.minItems !== undefined && schema.minItems === schema.maxItems;
  const noun = labelOf(path).replace(/(?<=ss)es$|s$/, "");
  const rows = values.map((_, index) => {
    const at = [...path, index];
    const label = `${noun} ${index + 1}`;
    const remove = !fixed && remover(at, label);
    return item.properties
      ? holder(at, "item", h("div", { role: "group", "aria-label": label }, model(at)), remove)
      : holder(at, "entry", control(at, { label }), remove);
  });
  const add = !fixed && adder(path, `Add ${noun.toLowerCase()}`, (place) => {
    const at = [...path, place];
    set(at, following(values) ?? blank(item));
    return item.properties ? [...at, Object.keys(item.properties)[0]] : at;
  });
  const stacked = item.properties || item.maxLength > 100;
  return h("div", { class: stacked ? "stack" : "row" }, rows, add);
}

/** A row of numbers goes on in its last step. */
function following(values) {
  const [before, last] = values.slice(-2);
  return typeof last === "number" ? Number((2 * last - before).toPrecision(6)) : undefined;
}

function checkboxes(path, options) {
  const boxes = options.map((option) => {
    const store = (ticked) =>
      set(path, options.filter((other) => other === option ? ticked : get(path).includes(other)));
    const box = checkbox(get(path).includes(option), store, { disabled: isLocked(path) });
    return h("label", { class: "pill" }, box, inWords(optionName(option)));
  });
  return h("div", { class: "row" }, boxes);
}
