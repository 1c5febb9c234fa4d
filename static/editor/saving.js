// Saving the draft, and asking what to do when that would undo or delete something.

import { ask } from "./dialog.js";
import { changed, draft, isDirty, remember, replace, same } from "./draft.js";
import { goToMistake, showMistakes } from "./mistakes.js";
import { freshPage, send } from "./server.js";
import { drawStimuli } from "./stimuli.js";

const COPY = { as_copy: "Save as a copy" };
// For each refusal, the options that would get past it.
const WAYS_ON = {
  has_tryouts: { discard_tryouts: "Delete them and save", ...COPY },
  clash: { overwrite: "Replace their change with mine", ...COPY },
  changed: COPY,
  frozen: COPY,
  no_version: COPY,
};

export function say(message, className = "") {
  Object.assign(document.getElementById("status"), { textContent: message, className });
}

let queue = Promise.resolve();

/** Saves follow one another, so that each starts from the version that the last one made. */
export function save(options = {}) {
  queue = queue.then(() => attempt(options)).catch((error) => say(error.message, "mistake"));
}

async function attempt(options) {
  await drawStimuli();
  const design = structuredClone(draft.design);
  let answer;
  try {
    answer = await send("save", { design, version: draft.version, ...options });
  } catch (error) {
    if (!WAYS_ON[error.code]) throw error;
    const option = await ask(error.message, WAYS_ON[error.code]);
    return option && attempt({ ...options, [option]: true });
  }
  if (answer.mistakes) {
    showMistakes(answer.mistakes);
    say("Not saved");
    return goToMistake();
  }
  if (answer.location) {
    draft.saved = draft.design;
    remember();
    return location.assign(answer.location);
  }
  if (same(answer.saved, design)) {
    Object.assign(draft, { version: answer.version, saved: design });
    changed();
  } else if (same(draft.design, design)) {
    replace(answer);
  } // Otherwise there are newer edits, which the next save merges from the same base.
  remember();
  if (!isDirty()) say("Saved");
  await refreshSurroundings();
}

async function refreshSurroundings() {
  const page = await freshPage();
  for (const selector of [".study-heading", "#versions"]) {
    document.querySelector(selector).replaceWith(page.querySelector(selector));
  }
}
