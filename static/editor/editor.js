// The design editor: draws the sections, and connects the page's buttons.

import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { changed, draft, isDirty, recall, remember, replace } from "./draft.js";
import { filePicker } from "./files.js";
import { part, redraw } from "./parts.js";
import { review } from "./review.js";
import { save, say } from "./saving.js";
import { sections } from "./sections.js";
import { debounced, upload } from "./server.js";

const byId = (id) => document.getElementById(id);
const anchor = (title) => `section-${title.toLowerCase().replaceAll(" ", "-")}`;

const section = ([title, render]) =>
  h("section", { class: "card", id: anchor(title) }, h("h2", {}, title), part("", render));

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
  if (!event.target.closest(".study-heading a, .bar a") || !isDirty()) return;
  event.preventDefault();
  say("Save first: pilots and plans use the saved design.", "mistake");
  byId("save").focus();
});
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save();
});

if (recalled) changed();
review();
