// One trial: fixation, the stimulus until a response or the deadline, and feedback in training.

import { isDue } from "../frames.js";
import { word } from "../texts.js";

export async function runTrial(trial, script, display, choices) {
  const { timing } = script;
  const { picture, answer } = script.stimuli[trial.stimulus];
  const presses = [];
  choices.listen((press) => presses.push(press), trial.signal);

  const start = await trial.show(() => {
    display.show("fixation");
    display.load(picture);
    choices.mark("right");
  });
  await trial.until(display.decoded());
  // The last press stays visible for a moment, and goes well before the frame that matters.
  await trial.show(() => choices.mark("pressed"), start + timing.fixation_ms / 3);
  const onset = await trial.show(() => display.show("stimulus"), start + timing.fixation_ms);
  const { press, offset } = await awaitResponse(trial, timing, display, presses, onset);

  const training = trial.block.phase === "training";
  const correct = press && answer ? press.key === answer : null;
  const verdict = !press ? "too_slow" : training ? (correct ? "correct" : "wrong") : "";
  // Seeing the stimulus beside its name is what teaches, unless the design limits exposure.
  if (!training || timing.exposure_ms !== null) display.show("nothing");
  choices.mark("pressed", press?.key);
  if (training) choices.mark("right", answer);
  if (verdict) {
    const name = verdict === "too_slow" && training ? "too_slow_training" : verdict;
    display.say(verdict, word(name, { name: training ? choices.nameOf(answer) : "" }));
  }
  const end = await trial.frame();
  trial.record({ entered: press?.key, event: press?.event, correct, onset, offset: offset ?? end });
  if (!verdict) return;
  await trial.show(() => {
    display.show("nothing");
    display.say();
    choices.mark("pressed");
    choices.mark("right");
  }, end + timing.feedback_ms);
}

/** Runs frame by frame from the onset, and returns during the frame that sees the response. */
async function awaitResponse(trial, timing, display, presses, onset) {
  const deadline = onset + (timing.deadline_ms ?? Infinity);
  const exposed = onset + (timing.exposure_ms ?? Infinity);
  let offset = null;
  for (let now = onset;;) {
    // By the event's own timestamp: a busy browser may hand it over much later.
    const press = presses.find(({ event }) => event.timeStamp >= onset);
    if (press && press.event.timeStamp <= deadline) return { press, offset };
    if (now > deadline) return { offset };
    const hiding = offset === null && isDue(now, exposed);
    if (hiding) display.show(timing.mask_ms ? "mask" : "nothing");
    else if (offset !== null && isDue(now, offset + timing.mask_ms)) display.show("nothing");
    now = await trial.frame();
    if (hiding) offset = now;
  }
}
