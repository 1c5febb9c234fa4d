// Requests to the server. A failure is an Error with a message to show, and perhaps a `code`.

import { start } from "./draft.js";

const TYPING_PAUSE_MS = 250;

const tokenOf = (page) => page.querySelector("[name=csrf_token]").value;
let token = tokenOf(document);

/** This page as the server would send it now. */
export async function freshPage() {
  return new DOMParser().parseFromString(await (await fetch(location)).text(), "text/html");
}

async function post(name, body) {
  const attempt = () =>
    fetch(start.urls[name], {
      method: "POST",
      headers: { "X-CSRFToken": token, Accept: "application/json" },
      body,
    });
  let reply;
  try {
    reply = await attempt();
    if (reply.status === 400) { // A new login has made the token void.
      token = tokenOf(await freshPage());
      reply = await attempt();
    }
  } catch {
    throw new Error("The server does not answer. Your edits are still here: try again.");
  }
  if (reply.redirected) throw new Error("You are logged out. Log in in another tab, then go on.");
  const busy = { error: { message: `The server answered ${reply.status}. Try again.` } };
  const answer = await reply.json().catch(() => busy);
  if (answer.error) throw Object.assign(new Error(), answer.error);
  return answer;
}

export const send = (name, message, replacer) => post(name, JSON.stringify(message, replacer));

/** `lists` are sent along with the file, each under its name. */
export function upload(name, file, lists = {}) {
  const form = new FormData();
  form.append("file", file);
  for (const [key, values] of Object.entries(lists)) values.forEach((v) => form.append(key, v));
  return post(name, form);
}

/** For a request that follows typing. */
export function debounced(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, TYPING_PAUSE_MS);
  };
}
