// The design as it is being edited. A path is a list of names and indexes into it.

export const start = JSON.parse(document.getElementById("start").textContent);

export const STIMULI = ["procedure", "stimuli"];
export const CONDITIONS = ["procedure", "conditions"];

const STORAGE_KEY = `draft ${start.study} ${start.urls.save}`;

export const draft = Object.assign(new EventTarget(), {
  design: structuredClone(start.saved),
  /** The stored version that the edits started from, and its design. */
  version: start.version,
  saved: start.saved,
});

/** Runs at every key press, when a design may hold megabytes of pictures. */
export function same(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  const names = Object.keys(one);
  return names.length === Object.keys(other).length &&
    names.every((name) => same(one[name], other[name]));
}

export const isDirty = () => !same(draft.design, draft.saved);
export const isLocked = (path) => start.frozen && path[0] === "procedure";
export const idOf = (path) => encodeURIComponent(path.join("."));

// Researchers choose some of the names, and "constructor" is a name like any other.
export const get = (path) =>
  path.reduce((at, step) => at && Object.hasOwn(at, step) ? at[step] : undefined, draft.design);

/** `undefined` removes the entry. */
export function set(path, value) {
  const parent = get(path.slice(0, -1));
  const step = path.at(-1);
  if (value !== undefined) parent[step] = value;
  else if (Array.isArray(parent)) parent.splice(step, 1);
  else delete parent[step];
  changed();
}

export const changed = () => draft.dispatchEvent(new Event("change"));

export function replace({ version, saved, design = saved }) {
  Object.assign(draft, { design: structuredClone(design), version, saved });
  draft.dispatchEvent(new Event("replace"));
  changed();
}

/** Keeps unsaved edits through a reload, a visit to another page or a new login. */
export function remember() {
  try {
    sessionStorage.removeItem(STORAGE_KEY);
    if (isDirty()) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(draft));
  } catch {
    // Storage is blocked or too small. The browser still asks before the page is left.
  }
}

export function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}
