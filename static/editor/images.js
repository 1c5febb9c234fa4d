// The researcher's own images: adding them, and placing them by an uploaded table.

import { categoryLimits, keepCategories } from "./categories.js";
import { action, holder } from "./controls.js";
import { count, h, hint } from "./dom.js";
import { changed, CONDITIONS, get, isLocked, set } from "./draft.js";
import { filePicker, TABLES } from "./files.js";
import { imageTable } from "./image-table.js";
import { announce, part } from "./parts.js";
import { schemaAt } from "./schema.js";
import { upload } from "./server.js";
import { assign } from "./sorting.js";
import { drawStimuli } from "./stimuli.js";

const uploadedPixels = new WeakMap();

export function images(path) {
  const family = get(path);
  family.images = family.images.filter((image) => image.picture);
  const pickers = !isLocked(path) && [
    hint(
      "Add the images, then type their coordinates or read them from a table: a column “image” " +
        "with the file names, a column of numbers for each dimension and, if you like, “category”.",
    ),
    h(
      "div",
      { class: "row pickers" },
      filePicker("Add images", { accept: "image/*", multiple: true }, add.bind(null, path)),
      filePicker("Read a table of coordinates", { accept: TABLES }, place.bind(null, path)),
    ),
  ];
  const table = () => get(path).images.length > 0 && [imageTable(path), relativeSizes(path)];
  return [pickers, part("images", () => holder([...path, "images"], "stack", table()))];
}

async function add(path, files, say) {
  const { images, axes } = get(path);
  const limit = schemaAt([...path, "images"]).maxItems;
  if (files.length > limit) throw new Error(`A study has at most ${limit} images.`);
  files.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  const failures = [];
  const added = new Set();
  for (const [done, file] of files.entries()) {
    say(`Converting ${done + 1} of ${files.length}…`);
    try {
      const { name, picture, pixels } = await upload("image", file);
      if (added.has(name)) throw new Error(`${file.name} has the same name as another image.`);
      let image = images.find((image) => image.name === name);
      if (!image) images.push(image = { name, coordinates: axes.map(() => ""), scale: 1 });
      image.picture = picture;
      uploadedPixels.set(image, pixels);
      added.add(name);
    } catch (error) {
      failures.push(
        error.message.includes(file.name) ? error.message : `${file.name}: ${error.message}`,
      );
    }
  }
  changed();
  announce("images");
  const report = `Added ${count(added.size, "image")}.`;
  if (failures.length) throw new Error([report, ...failures].join("\n"));
  say(report);
}

async function place(path, [file], say) {
  const family = get(path);
  if (!family.images.length) throw new Error("Add the images first.");
  const stimuli = family.images.map(({ name }) => name.trim());
  const { dimensions, coordinates, categories, unused } = await upload("table", file, { stimuli });
  const given = Object.entries(categories);
  const { minItems, maxItems } = categoryLimits();
  if (given.length && (given.length < minItems || given.length > maxItems)) {
    throw new Error(`The column “category” needs ${minItems} to ${maxItems} different values.`);
  }
  family.axes = dimensions;
  family.images.forEach((image, index) => image.coordinates = coordinates[stimuli[index]]);
  await drawStimuli();
  if (given.length) {
    keepCategories([...given.keys()]);
    assign(get(CONDITIONS)[0], given);
  }
  changed();
  announce("images");
  announce("categories");
  const sorted = given.length ? ", with their categories" : "";
  const left = unused.length ? ` Not used as dimensions: ${unused.join(", ")}.` : "";
  say(`Placed ${count(stimuli.length, "image")}${sorted}.${left}`);
}

/** Each image fills the square, which would hide a difference in size that was meant. */
function relativeSizes(path) {
  const { images } = get(path);
  const pixels = images.map((image) => uploadedPixels.get(image));
  if (pixels.includes(undefined) || new Set(pixels).size < 2) return null;
  const scales = pixels.map((side) => Number((side / Math.max(...pixels)).toFixed(4)));
  if (images.every((image, index) => image.scale === scales[index])) return null;
  const keep = () => scales.forEach((scale, at) => set([...path, "images", at, "scale"], scale));
  return h(
    "p",
    { class: "notice warning" },
    "These files differ in size, but are shown equally large. ",
    action(path, "Keep their relative sizes", keep),
  );
}
