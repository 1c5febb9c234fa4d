// The design editor: draws the sections, and has the server review each change.

import { filePicker } from "./controls.js";
import { announce, ask, debounced, h, part, redraw } from "./dom.js";
import { changed, draft, get, isDirty, recall, remember, replace } from "./draft.js";
import { showMistakes } from "./mistakes.js";
import { save, say } from "./saving.js";
import { sections } from "./sections.js";
import { send, upload } from "./server.js";
import { drawStimuli, STIMULI } from "./stimuli.js";

// Pictures are reviewed with the stimuli, so they need not travel again with every key press.
const ONE_PIXEL = "data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==";
const withoutPictures = (key, value) => key === "picture" ? ONE_PIXEL : value;

const byId = (id) => document.getElementById(id);
const anchor = (title) => `section-${title.toLowerCase().replaceAll(" ", "-")}`;

const section = ([title, render]) =>
  h("section", { class: "card", id: anchor(title) }, h("h2", {}, title), part("", render));

let reviews = 0;

async function review() {
  const mine = ++reviews;
  remember();
  try {
    const inStimuli = get(STIMULI) ? await drawStimuli() : [];
    const { mistakes, minutes } = await send("review", { draft: draft.design }, withoutPictures);
    if (mine !== reviews) return;
    const elsewhere = mistakes.filter(({ path }) => STIMULI.some((step, at) => path[at] !== step));
    showMistakes([...inStimuli, ...elsewhere]);
    if (minutes) byId("minutes").firstElementChild.textContent = Math.round(minutes);
    announce("values");
  } catch (error) {
    say(error.message, "mistake");
  }
}

async function importFile([file], tell) {
  const imported = await upload("file", file);
  if (isDirty() && !await ask("This replaces your unsaved edits.", { go: "Load the file" })) {
    return tell("");
  }
  replace(imported);
  tell(`Loaded ${file.name}. Look it over, then save.`);
}

async function discard() {
  if (!await ask("Discard your unsaved edits?", { go: "Discard" })) return;
  draft.saved = draft.design;
  location.reload();
}

const recalled = recall();
if (recalled) replace(recalled);

const form = part("", () => sections().map(section));
byId("editor").replaceChildren(form);
byId("contents").prepend(
  ...sections().map(([title]) => h("a", { href: `#${anchor(title)}` }, title)),
);
byId("import").append(filePicker("Load a design file", { accept: ".yaml,.yml,.json" }, importFile));
byId("save").onclick = () => save();
byId("discard").onclick = discard;
for (const button of document.querySelectorAll(".copy")) {
  button.onclick = () => save({ as_copy: true });
}

const reviewSoon = debounced(review);
draft.addEventListener("replace", () => redraw(form));
draft.addEventListener("change", () => {
  const dirty = isDirty();
  byId("discard").hidden = !dirty;
  say(dirty ? "Unsaved changes" : "Saved");
  reviewSoon();
});
addEventListener("beforeunload", (event) => {
  remember();
  if (isDirty()) event.preventDefault();
});
addEventListener("click", (event) => {
  if (!event.target.closest(".study-heading a") || !isDirty()) return;
  event.preventDefault();
  say("Save first: a pilot runs the saved design.", "mistake");
  byId("save").focus();
});
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save();
});

if (recalled) changed();
review();
