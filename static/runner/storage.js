// What this browser remembers about this study. Storage may be blocked or full; a run then lives in
// the page, and its token in the tab's history, which outlasts a reload.

import { welcome } from "./welcome.js";

const PREFIX = `categorylab ${welcome.urls.run} `;
// A researcher's pilot and a real run can share a browser.
const CURRENT = `current ${welcome.kind}`;

/** Returns whether it is stored. */
export function keep(name, value) {
  return attempt(() => {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  }) ?? false;
}

export function drop(name) {
  attempt(() => localStorage.removeItem(PREFIX + name));
}

/** Each [rest of the name, value] whose name begins with `start`. */
export function kept(start) {
  return (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => [key.slice((PREFIX + start).length), read(key)])
    .filter(([, value]) => value);
}

/** The {token, recruiter_id} of whoever last took part in this browser. */
export function lastVisitor() {
  return history.state?.visitor ?? read(PREFIX + CURRENT);
}

export function rememberVisitor(visitor) {
  history.replaceState(keep(CURRENT, visitor) ? null : { visitor }, "");
}

export function forgetVisitor(token) {
  history.replaceState(null, "");
  if (lastVisitor()?.token === token) drop(CURRENT);
}

/** Takes over from any other tab with this run, and calls `lose` when another does the same. */
export function claim(token, lose) {
  const name = `tab ${token}`;
  // Other tabs hear of a change, so nothing has to stay behind.
  keep(name, true);
  drop(name);
  addEventListener("storage", (event) => event.key === PREFIX + name && lose());
}

function read(key) {
  return attempt(() => JSON.parse(localStorage.getItem(key)));
}

function attempt(access) {
  try {
    return access();
  } catch {
    return null;
  }
}
