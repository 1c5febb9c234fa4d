// Requests to the server. A failure is an Error with a message to show, and perhaps a `code`.

import { start } from "./draft.js";

async function post(name, body) {
  const token = document.querySelector("[name=csrf_token]").value;
  let reply;
  try {
    reply = await fetch(start.urls[name], {
      method: "POST",
      headers: { "X-CSRFToken": token, Accept: "application/json" },
      body,
    });
  } catch {
    throw new Error("The server does not answer. Your edits are still here: try again.");
  }
  if (reply.redirected) {
    throw new Error("You are logged out. Reload this page and log in; your edits are kept.");
  }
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
