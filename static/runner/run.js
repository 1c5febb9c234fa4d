import { request } from "./server.js";
import { welcome } from "./welcome.js";

// Well within what the server stores for one run.
const LOG_LENGTH = 100;

/** A participant's run: what the server holds, together with what is still on its way there. */
export class Run {
  #done;
  #blockOf = new Map();

  constructor(outbox, state, unsent = []) {
    this.outbox = outbox;
    outbox.origin = state.origin;
    this.state = state;
    this.script = state.script;
    /** Each has its `phase`, its `place` among the `count` blocks of that phase, and `trials`. */
    this.blocks = numbered(state.blocks);
    /** {entered, correct} by trial. Someone who came back by recruiter ID lacks earlier ones. */
    this.answers = new Map(Object.entries(state.answers ?? {}).map(([n, answer]) => [+n, answer]));
    this.events = new Map(Object.entries(state.events));
    this.lastActive = state.last_active_ms;
    this.#done = new Set(state.stored);
    for (const block of this.blocks) {
      for (const trial of block.trials) this.#blockOf.set(trial.number, block);
    }
    for (const item of unsent) this.#apply(item);
  }

  static async load(outbox) {
    // Read first: an item acknowledged during the request might be in neither place after it.
    outbox.recover();
    const unsent = outbox.unsent;
    return new Run(outbox, await request("GET", welcome.urls.run, outbox.token), unsent);
  }

  isDone(trial) {
    return this.#done.has(trial.number);
  }

  get trialsDone() {
    return this.#done.size;
  }

  record(response, correct) {
    this.#queue(`trial ${response.trial}`, { response, correct });
  }

  /** Stores a text under a name, once. */
  note(name, value) {
    if (!this.events.has(name)) this.#queue(`event ${name}`, { event: { name, value } });
  }

  /** Stores a text as `series.1`, the next as `series.2`, and so on. */
  log(series, value) {
    const count = this.logged(series);
    if (count < LOG_LENGTH) this.note(`${series}.${count + 1}`, value);
  }

  logged(series) {
    return [...this.events.keys()].filter((name) => name.startsWith(`${series}.`)).length;
  }

  /** Resolves to the final state, or to null if the server finds trials missing. */
  async end(outcome) {
    this.outbox.add("ending", { ending: { outcome } });
    await this.outbox.deliver();
    return this.outbox.ended;
  }

  #queue(name, item) {
    this.#apply(item);
    this.outbox.add(name, item);
  }

  #apply({ response, correct, event }) {
    if (event && !this.events.has(event.name)) this.events.set(event.name, event.value);
    if (!response || this.#done.has(response.trial)) return;
    this.#done.add(response.trial);
    this.answers.set(response.trial, { entered: response.entered, correct });
    this.lastActive = Math.max(this.lastActive, response.onset_ms + response.rt_ms);
    if (correct) this.#blockOf.get(response.trial).correct++;
  }
}

function numbered(planned) {
  const counts = new Map();
  const blocks = planned.map((plan) => {
    counts.set(plan.phase, (counts.get(plan.phase) ?? 0) + 1);
    const block = { ...plan, place: counts.get(plan.phase) };
    block.trials = plan.stimuli.map((stimulus, i) => ({ number: plan.first + i, stimulus, block }));
    return block;
  });
  return blocks.map((block) => Object.assign(block, { count: counts.get(block.phase) }));
}
