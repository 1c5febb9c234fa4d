// Small elements that several parts of the editor use.

import { h } from "../runner/dom.js";

export { h };

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const hint = (...text) => h("p", { class: "muted" }, text);

export const notice = (...text) => h("p", { class: "notice" }, text);

export const count = (amount, one, many = `${one}s`) => `${amount} ${amount === 1 ? one : many}`;

export const countStimuli = (amount) => count(amount, "stimulus", "stimuli");

export function scrollingTable(label, className, headings, rows) {
  const row = (tag, cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  const body = h("tbody", {}, rows.map((cells) => row("td", cells)));
  return h(
    "div",
    { class: `scroll ${className}`, role: "region", tabindex: 0, "aria-label": label },
    h("table", {}, h("thead", {}, row("th", headings)), body),
  );
}
