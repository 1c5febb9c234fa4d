// The whole chart, on which chips are picked by pointer, touch or keyboard.

import { h } from "../dom.js";
import { word } from "../texts.js";

const ROWS = "ABCDEFGHIJ";
const HUES = 40;
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Chart {
  several = false;
  #cells = new Map();
  #picked = new Set();
  #active;
  // While an area is being marked: its first corner, what was picked before, and whether it adds.
  #area = null;

  /** `chips` gives each label's color, and `onChange` hears of every change. */
  constructor(chips, onChange) {
    this.onChange = onChange;
    for (const [label, color] of Object.entries(chips)) this.#cells.set(label, cell(label, color));
    this.view = h("div", {
      class: "chart",
      role: "listbox",
      tabindex: 0,
      dir: "ltr",
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#drag(event),
      onlostpointercapture: () => this.#area = null,
      onkeydown: (event) => this.#key(event),
    }, [...this.#cells.values()]);
    this.#moveTo("F0");
  }

  get selection() {
    return [...this.#cells.keys()].filter((label) => this.#picked.has(label));
  }

  reset(question, several) {
    this.several = several;
    this.#area = null;
    this.view.setAttribute("aria-label", question);
    this.view.setAttribute("aria-multiselectable", several);
    this.#pick(new Set());
  }

  #press(event) {
    const label = event.target.dataset.chip;
    if (!label || event.button || !event.isPrimary) return;
    this.view.setPointerCapture(event.pointerId);
    this.view.classList.remove("by-keyboard");
    this.#moveTo(label);
    this.#begin(!this.#picked.has(label));
  }

  #drag(event) {
    if (!this.view.hasPointerCapture(event.pointerId) || !this.#area) return;
    const label = document.elementFromPoint(event.clientX, event.clientY)?.dataset.chip;
    if (!label || label === this.#active) return;
    this.#moveTo(label);
    this.#extend();
  }

  #key(event) {
    if (event.key !== " " && !(event.key in MOVES)) return;
    event.preventDefault();
    this.view.classList.add("by-keyboard");
    if (event.key === " ") return event.repeat || this.#begin(!this.#picked.has(this.#active));
    if (!event.shiftKey) this.#area = null;
    else if (!this.#area) this.#begin(true);
    this.#moveTo(neighbor(this.#active, ...MOVES[event.key]));
    if (this.#area) this.#extend();
  }

  #begin(adds) {
    this.#area = { corner: this.#active, before: this.#picked, adds };
    this.#extend();
  }

  /** The rectangle as it lies on the screen, where a narrow chart is cut in two. */
  #extend() {
    if (!this.several) return this.#pick(new Set([this.#active]));
    const { corner, before, adds } = this.#area;
    const [from, to] = [corner, this.#active].map((label) => this.#cells.get(label));
    const picked = new Set(before);
    for (const [label, each] of this.#cells) {
      const between = (side) => (each[side] - from[side]) * (each[side] - to[side]) <= 0;
      if (between("offsetLeft") && between("offsetTop")) picked[adds ? "add" : "delete"](label);
    }
    this.#pick(picked);
  }

  #pick(picked) {
    this.#picked = picked;
    for (const [label, each] of this.#cells) each.setAttribute("aria-selected", picked.has(label));
    this.onChange(this.selection);
  }

  #moveTo(label) {
    this.#cells.get(this.#active)?.classList.remove("active");
    this.#active = label;
    this.#cells.get(label).classList.add("active");
    this.view.setAttribute("aria-activedescendant", `chip-${label}`);
  }
}

function place(label) {
  return [ROWS.indexOf(label[0]), Number(label.slice(1))];
}

function cell(label, color) {
  const [row, column] = place(label);
  const lower = Number(column > HUES / 2);
  return h("div", {
    id: `chip-${label}`,
    role: "option",
    "data-chip": label,
    "aria-label": word("chip", { row: label[0], column }),
    style: `--color:${color};--row:${row + 1};--column:${
      column + 1 + (column > 0)
    };--lower:${lower}`,
  });
}

/** Columns wrap around. The first and last rows have only their gray. */
function neighbor(label, down, right) {
  const [row, column] = place(label);
  const nextColumn = (column + right + HUES + 1) % (HUES + 1);
  const edge = nextColumn ? 1 : 0;
  return ROWS[Math.min(Math.max(row + down, edge), ROWS.length - 1 - edge)] + nextColumn;
}
