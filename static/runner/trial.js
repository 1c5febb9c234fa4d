import { pixelRatio } from "./device.js";
import { isDue, nextFrame } from "./frames.js";

/** One go at a trial. Each of its waits throws an `Interruption` if the participant leaves. */
export class Trial {
  #run;
  #interrupted;
  #over = new AbortController();
  #left;

  constructor(run, planned, attention, interrupted) {
    Object.assign(this, planned); // number, stimulus, block, and track if it adapts
    this.#run = run;
    this.#interrupted = interrupted;
    /** Aborts when this go is over, so that listeners can be tied to it. */
    this.signal = this.#over.signal;
    this.#left = new Promise((_, reject) => {
      const leave = () => reject(attention.reason);
      if (attention.aborted) leave();
      attention.addEventListener("abort", leave, { signal: this.signal });
    });
    this.#left.catch(() => {});
  }

  until(promise) {
    return Promise.race([this.#left, promise]);
  }

  frame() {
    return this.until(nextFrame());
  }

  /** Calls `change` so that it appears at the frame nearest to `time`. Resolves to that onset. */
  async show(change, time = 0) {
    while (!isDue(await this.frame(), time));
    change();
    return this.frame();
  }

  /** Queues the response. `event` is what gave it, and is absent for a missed trial. */
  record({ entered = null, selection, correct = null, event, onset, offset }) {
    this.#run.record({
      trial: this.number,
      track: this.track,
      entered,
      selection,
      rt_ms: event ? rounded(Math.max(event.timeStamp - onset, 0)) : null,
      // `timeOrigin` falls behind whenever the computer sleeps.
      onset_ms: Math.round(Date.now() - (performance.now() - onset)),
      shown_ms: offset ? rounded(offset - onset) : null,
      input: event ? event.pointerType || "keyboard" : null,
      interrupted: this.#interrupted,
      pixel_ratio: pixelRatio(),
    }, correct);
  }

  close() {
    this.#over.abort();
  }
}

function rounded(milliseconds) {
  return Math.round(milliseconds * 10) / 10;
}
