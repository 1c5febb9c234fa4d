// The trials that a run still needs, block by block, with breaks and pauses.

import { Interruption, watch } from "./interruptions.js";
import { rest, show, showProgress } from "./screen.js";
import { page } from "./texts.js";
import { Trial } from "./trial.js";

/** Each block with trials to go. It looks ahead no further than it is asked to. */
export function* blocksToGo(run, task) {
  const passed = new Set();
  for (const block of run.blocks) {
    if (passed.has(block.phase)) continue;
    if (block.trials.some((trial) => isToGo(run, task, trial))) yield block;
    if (block.pass_mark !== null && block.correct >= block.pass_mark) passed.add(block.phase);
  }
}

export async function runBlocks(run, task) {
  let previous = null;
  for (const block of blocksToGo(run, task)) {
    showProgress(shareDone(run, task));
    await introduce(task, block, previous);
    await runBlock(run, task, block);
    previous = block;
  }
  showProgress(null);
}

async function introduce(task, block, previous) {
  const continues = previous?.phase === block.phase;
  const values = { block: block.place, done: block.place - 1, blocks: block.count };
  const standard = () => page(continues ? "break" : `${block.phase}_intro`, values);
  const content = task.intro
    ? task.intro(block, continues ? previous : null, standard)
    : standard();
  if (content) await rest(continues ? "break" : "intro", content);
}

async function runBlock(run, task, block) {
  // Someone who comes back in the middle of a block may have seen its next stimulus already.
  let interrupted = block.trials.some((trial) => run.isDone(trial));
  let attention = await takeStage(task);
  for (const planned of block.trials) {
    while (isToGo(run, task, planned)) {
      if (attention.aborted) {
        interrupted = true;
        await rest("paused", page("paused"));
        attention = await takeStage(task);
        continue;
      }
      const trial = new Trial(run, task.adapt?.(planned) ?? planned, attention, interrupted);
      try {
        await task.trial(trial);
      } catch (error) {
        if (!(error instanceof Interruption)) throw error;
      } finally {
        trial.close();
      }
      interrupted = false;
      showProgress(shareDone(run, task));
    }
  }
}

async function takeStage(task) {
  await task.ready?.();
  show("trial", task.stage);
  return watch();
}

function isToGo(run, task, trial) {
  return !run.isDone(trial) && !task.skips?.(trial);
}

function shareDone(run, task) {
  let toGo = 0;
  for (const block of blocksToGo(run, task)) {
    for (const trial of block.trials) toGo += isToGo(run, task, trial);
  }
  return run.trialsDone / (run.trialsDone + toGo || 1);
}
