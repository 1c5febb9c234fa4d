// Getting into a run: as a returning browser, with a private code, or by consent.

import { device } from "./device.js";
import { h } from "./dom.js";
import { wayBack, wrongDevice } from "./exits.js";
import { codeForm, confirmWithdrawal } from "./menu.js";
import { outboxOf } from "./outbox.js";
import { Run } from "./run.js";
import { actions, button, choose, show } from "./screen.js";
import { newToken, Refusal, request } from "./server.js";
import { lastVisitor, rememberVisitor } from "./storage.js";
import { page } from "./texts.js";
import { saveButton, waitFor } from "./waiting.js";
import { welcome } from "./welcome.js";

const NO_ROOM = ["paused", "closed", "full"];
const OBSTACLES = [...NO_ROOM, "bad_link", "already_finished", "changed"];

/** Resolves to the run's token, and to its state if the server has just sent it. */
export async function enter() {
  let entry = await comeBack();
  let obstacle = welcome.obstacle;
  while (!entry) {
    const choice = await frontDoor(obstacle);
    if (choice === "have_code") entry = await enterCode();
    else if (choice === "try_again") await new Promise(() => location.reload());
    else if (choice === "already_started") obstacle = null;
    else if (choice === "decline") await declined();
    else {
      try {
        entry = await start();
      } catch (error) {
        if (!OBSTACLES.includes(error.code)) throw error;
        obstacle = error.code;
      }
    }
  }
  return entry;
}

async function comeBack() {
  const visitor = lastVisitor();
  if (!visitor) return null;
  const { token, recruiter_id } = visitor;
  if (welcome.recruiter_id && recruiter_id && welcome.recruiter_id !== recruiter_id) return null;
  const outbox = outboxOf(token);
  try {
    const { state } = await waitFor(Run.load(outbox), "connecting", outbox);
    const name = state.outcome ? "returning_finished" : "returning";
    const choice = await choose(name, page(name), "same_person", "new_person");
    // The token stays until the new person consents, in case this was a slip of the finger.
    return choice === "same_person" ? { token } : null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!outbox.unsent.length || await outbox.wasDeleted()) return null;
    const offer = [page("returning_lost"), actions(saveButton(outbox))];
    const choice = await choose("returning_lost", offer, null, "try_again", "new_person");
    return choice === "try_again" ? comeBack() : null;
  }
}

function frontDoor(obstacle) {
  return new Promise((resolve) => {
    const option = (name, look) => button(name, () => resolve(name), look);
    const door = (name, ...content) =>
      show(name, content, h("p", { class: "aside" }, option("have_code", "quiet")));
    if (obstacle) {
      const recruited = welcome.recruiter_id && NO_ROOM.includes(obstacle);
      const passing = ["paused", "full", "changed"].includes(obstacle);
      const name = `study_${obstacle}`;
      door(
        name,
        page(name, { recruiter: welcome.recruiter }),
        actions(passing && option("try_again"), recruited && option("already_started")),
      );
    } else if (!welcome.devices.includes(device())) door("wrong_device", wrongDevice());
    else door("consent", page("consent"), actions(option("agree", "primary"), option("decline")));
  });
}

function declined() {
  return choose("declined", [page("declined"), wayBack(welcome.exits.no_consent)], null, "back");
}

async function start() {
  const { version, kind, recruiter_id } = welcome;
  const token = newToken();
  // Remembered first, so that a reload finds the run even if the reply never came.
  const earlier = lastVisitor();
  rememberVisitor({ token, recruiter_id });
  try {
    const consent = { version, kind, recruiter_id };
    return { token, state: await waitFor(request("POST", welcome.urls.run, token, consent)) };
  } catch (error) {
    rememberVisitor(earlier);
    throw error;
  }
}

async function enterCode() {
  const token = await new Promise((resolve) =>
    show("enter_code", page("enter_code"), codeForm(resolve, button("back", () => resolve(null))))
  );
  if (!token) return null;
  await new Promise((resolve) => {
    const leave = button("withdraw", () => confirmWithdrawal(token));
    show("code_found", page("code_found"), actions(button("continue", resolve, "primary"), leave));
  });
  rememberVisitor({ token, recruiter_id: welcome.recruiter_id });
  return { token };
}
