// Pausing, the private code and withdrawing: at hand on every screen of a run.

import { fill, h } from "./dom.js";
import { privateCode } from "./exits.js";
import { interrupt } from "./interruptions.js";
import { outboxOf } from "./outbox.js";
import { actions, button, form, halt } from "./screen.js";
import { newToken, Refusal, request } from "./server.js";
import { forgetVisitor } from "./storage.js";
import { page, word } from "./texts.js";
import { fileOffer, showProblem } from "./waiting.js";
import { welcome } from "./welcome.js";

const dialog = document.querySelector("dialog");
const back = (look) => button("back", () => dialog.close(), look);

export function offerMenu(outbox, state) {
  const leave = button("withdraw", () => state.owner ? confirmWithdrawal(outbox.token) : askCode());
  const menu = () =>
    open(page("menu"), privateCode(state.code), fileOffer(outbox), actions(back("primary"), leave));
  const opener = state.outcome
    ? button("withdraw", () => leave.click(), "quiet")
    : button("open_menu", menu, "quiet");
  fill(document.getElementById("menu"), opener);
}

/** Calls `found` with a new token for the run whose code is entered. */
export function codeForm(found, ...otherButtons) {
  const input = h("input", {
    name: "code",
    dir: "ltr",
    maxlength: 100,
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const submit = async (data) => {
    const token = newToken();
    try {
      await request("POST", welcome.urls.resume, token, { code: data.get("code") });
    } catch (error) {
      if (error instanceof Refusal) return word("bad_code");
      throw error;
    }
    found(token);
  };
  const field = h("label", { class: "field" }, h("span", {}, word("code_label")), input);
  return form(field, "continue", submit, otherButtons);
}

export function confirmWithdrawal(token) {
  const confirm = button("withdraw_confirm", () => withdraw(token), "danger");
  open(page("withdraw_warning"), actions(back("primary"), confirm));
}

// A recruiter ID can be guessed, so someone who came back with nothing else must show the code.
function askCode() {
  open(page("enter_code"), codeForm(confirmWithdrawal, back()));
}

async function withdraw(token) {
  outboxOf(token).discard();
  halt("withdrawing", page("withdrawing"), h("div", { class: "pulse" }));
  try {
    await request("DELETE", welcome.urls.run, token);
  } catch (error) {
    // An earlier attempt got through, and its reply was lost.
    if (error.code !== "no_run") return showProblem(error);
  }
  forgetVisitor(token);
  halt("withdrawn", page("withdrawn"));
}

function open(...content) {
  interrupt();
  fill(dialog, content);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("input, .primary").focus();
}
