// A participant's own names, each with the colors that they gave it.

import { h } from "../dom.js";
import { page, word } from "../texts.js";

export function swatch(color, className = "") {
  return h("span", { class: `swatch ${className}`, style: `background:${color}` });
}

export function ownColors(terms) {
  const rows = terms.map(({ term, colors, best }) => {
    const label = word("your_colors", { term, count: colors.length });
    const swatches = [best && swatch(best, "best"), colors.map((color) => swatch(color))];
    return [
      h("dt", {}, h("bdi", {}, term)),
      h("dd", {}, h("div", { role: "img", "aria-label": label }, swatches)),
    ];
  });
  return [page("debrief_terms"), h("dl", { class: "own-colors" }, rows)];
}
