// The ways out: the debrief, and back to the recruiter.

import { h } from "./dom.js";
import { actions, button, show } from "./screen.js";
import { forgetVisitor } from "./storage.js";
import { listed, page, word } from "./texts.js";
import { welcome } from "./welcome.js";

/** Shown only for a state in which the server has ended the run. */
export function showEnding(state, task, token) {
  const completed = state.outcome === "completed";
  const handOver = () => {
    forgetVisitor(token);
    location.reload();
  };
  show(
    completed ? "done" : state.outcome,
    page(completed ? "done" : state.outcome),
    wayBack(state.exit),
    completed && [state.debrief && task.debrief(state.debrief), page("debrief")],
    privateCode(state.code),
    !state.exit && actions(button("next_person", handOver)),
  );
}

export function wrongDevice() {
  const devices = listed(welcome.devices.map((name) => word(`device_${name}`)), "disjunction");
  return [page("wrong_device", { devices }), wayBack(welcome.exits.wrong_device)];
}

export function wayBack(exit) {
  return exit && h(
    "div",
    { class: "panel exit" },
    exit.code && h("p", {}, word("exit_code"), " ", code(exit.code)),
    h(
      "a",
      { class: "button primary", href: exit.url, rel: "noreferrer" },
      word("exit_link", {
        recruiter: welcome.recruiter,
      }),
    ),
  );
}

export function privateCode(text) {
  return text && h(
    "div",
    { class: "panel private-code" },
    h("p", {}, word("private_code"), " ", code(text)),
    h("p", { class: "hint" }, word("private_code_use")),
  );
}

function code(text) {
  return h("code", { dir: "ltr", translate: "no" }, text);
}
