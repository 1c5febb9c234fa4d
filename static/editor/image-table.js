// The table in which images are named, placed and scaled by hand.

import { action, adder, control, holder, remover } from "./controls.js";
import { h, scrollingTable } from "./dom.js";
import { changed, get, set } from "./draft.js";

export function imageTable(path) {
  const { axes, images } = get(path);
  const AXES = [...path, "axes"];
  const reshape = (change) => {
    change(axes);
    images.forEach((image) => change(image.coordinates));
    changed();
  };
  const dimensions = axes.map((_, place) => {
    const label = `Dimension ${place + 1}`;
    const remove = () => reshape((values) => values.splice(place, 1));
    const at = [...AXES, place];
    return [
      h("span", { class: "visually-hidden" }, label),
      holder(at, "entry", control(at, { label }), remover(at, label, { remove })),
    ];
  });
  const rows = images.map((image, index) => row([...path, "images", index], image, index));
  const headings = ["Image", "Name", ...dimensions, "Scale"];
  const add = adder(AXES, "Add dimension", (place) => {
    reshape((values) => values.push(""));
    return [...AXES, place];
  });
  const clear = action(path, "Remove all images", () => set([...path, "images"], []));
  return [
    holder(AXES, "", scrollingTable("Images", "images", headings, rows)),
    h("div", { class: "row" }, add, clear),
  ];
}

function row(path, { name, picture, coordinates }, index) {
  const cell = (label, ...steps) =>
    holder([...path, ...steps], "", control([...path, ...steps], { label }));
  return [
    holder(path, "entry", h("img", { src: picture, alt: "" }), remover(path, name, { fewest: 0 })),
    cell(`Name of image ${index + 1}`, "name"),
    ...coordinates.map((_, at) => cell(`Dimension ${at + 1} of ${name}`, "coordinates", at)),
    cell(`Scale of ${name}`, "scale"),
  ];
}
