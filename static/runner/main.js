// A visit from start to finish. The trials themselves belong to the module `tasks/TASK.js`.

import { blocksToGo, runBlocks } from "./blocks.js";
import { device } from "./device.js";
import { enter } from "./entry.js";
import { showEnding, wrongDevice } from "./exits.js";
import { offerMenu } from "./menu.js";
import { deliverLeftovers, outboxOf } from "./outbox.js";
import { comprehensionCheck, hasFailedCheck, ownQuestions } from "./questions.js";
import { Run } from "./run.js";
import { choose, halt, haltWithRestart, isHalted } from "./screen.js";
import { claim } from "./storage.js";
import { useTexts } from "./texts.js";
import { showProblem, waitFor } from "./waiting.js";
import { welcome } from "./welcome.js";

let outbox = null;

async function visit() {
  deliverLeftovers();
  // Loaded before consent: from then on, nothing may depend on the network.
  const { default: createTask } = await import(`./tasks/${welcome.task}.js`);
  const { token, state } = await enter();
  outbox = outboxOf(token);
  outbox.onRefusal = (refusal) => refusal.code === "incomplete" || stop(refusal);
  outbox.onLost = (lost) => document.body.classList.toggle("lost", lost);
  claim(token, () => stop({ code: "answered_elsewhere" }));
  const load = () => waitFor(Run.load(outbox), "connecting", outbox);
  let run = state ? new Run(outbox, state) : await load();
  let task = begin(run, createTask);
  let ended = run.state.outcome && run.state;
  if (!ended) noteReturn(run);
  while (!ended) {
    if (hasTrialsToGo(run, task) && !welcome.devices.includes(device())) {
      return halt("wrong_device", wrongDevice());
    }
    const outcome = await takePart(run, task);
    ended = await waitFor(run.end(outcome), "saving", outbox);
    if (ended) break;
    // A restored backup lacks trials from before this page was loaded. They are asked again.
    run = await load();
    task = begin(run, createTask);
    if (!hasTrialsToGo(run, task)) throw new Error("The server did not accept the end of the run.");
  }
  showEnding(ended, begin(new Run(outbox, ended), createTask), token);
}

function begin(run, createTask) {
  useTexts(run.state.texts);
  offerMenu(outbox, run.state);
  document.getElementById("pilot").hidden = run.state.kind === "real";
  const task = createTask(run);
  document.documentElement.dataset.surround = task.surround ?? "light";
  return task;
}

async function takePart(run, task) {
  run.note("device", device());
  const isNew = !run.events.has("instructed");
  if (hasFailedCheck(run)) return "failed_check";
  if (isNew) await choose("instructions", task.instructions());
  if (hasTrialsToGo(run, task)) await task.prepare?.();
  if (isNew) await comprehensionCheck(run, task.instructions());
  if (hasFailedCheck(run)) return "failed_check";
  await runBlocks(run, task);
  await ownQuestions(run);
  return "completed";
}

function hasTrialsToGo(run, task) {
  return !blocksToGo(run, task).next().done;
}

function noteReturn(run) {
  if (!run.events.size && !run.trialsDone) return;
  const gap_s = Math.max(Math.round((Date.now() - run.lastActive) / 1000), 0);
  run.log("resumed", JSON.stringify({ trials_done: run.trialsDone, gap_s }));
}

function stop(error) {
  if (isHalted()) return;
  if (error.code === "no_run") return haltWithRestart("gone");
  if (["ended", "answered_elsewhere"].includes(error.code)) return haltWithRestart("elsewhere");
  showProblem(error, outbox);
}

addEventListener("unhandledrejection", (event) => stop(event.reason));
// A page that the Back button brings out of the browser's cache may be someone else's by now.
addEventListener("pageshow", (event) => event.persisted && location.reload());
visit();
