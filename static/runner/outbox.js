// What a run has yet to deliver. An item leaves only when the server has answered for it. Each has
// its own storage entry, so that two tabs never overwrite each other's.

import { Refusal, request } from "./server.js";
import { drop, keep, kept } from "./storage.js";
import { welcome } from "./welcome.js";

const BATCH_SIZE = 200;
const outboxes = new Map();

export function outboxOf(token) {
  if (!outboxes.has(token)) outboxes.set(token, new Outbox(token));
  return outboxes.get(token);
}

/** Sends what earlier visits left behind, whoever made them. */
export function deliverLeftovers() {
  const tokens = new Set(kept("unsent ").map(([name]) => name.split(" ")[0]));
  for (const token of tokens) outboxOf(token).recover();
}

class Outbox {
  #items = new Map(); // by name: {response, correct}, {event} or {ending}
  #refused = [];
  #delivery = null;
  /** The state of the run, once the server has ended it. */
  ended = null;
  /** Called with the `Refusal` when the server will not take something. */
  onRefusal = () => {};

  constructor(token) {
    this.token = token;
  }

  get unsent() {
    return [...this.#items.values()];
  }

  add(name, item) {
    this.#items.set(name, item);
    keep(this.#entry(name), item);
    this.deliver();
  }

  recover() {
    for (const [name, item] of kept(this.#entry(""))) this.#items.set(name, item);
    this.deliver();
  }

  /** Resolves once nothing is left. */
  deliver() {
    // Begun in a microtask, so that items added together travel together.
    return this.#delivery ??= Promise.resolve().then(async () => {
      while (this.#items.size) await this.#sendNext();
      this.#delivery = null;
    });
  }

  discard() {
    this.#remove([...this.#items, ...kept(this.#entry(""))]);
  }

  /** For the researcher to import. */
  asFile() {
    const batch = batchOf([...this.#refused, ...this.#items]);
    const content = JSON.stringify({ study: welcome.study, token: this.token, ...batch });
    return new File([content], `${welcome.study}-responses.json`, { type: "application/json" });
  }

  #sendNext() {
    const entries = [...this.#items].filter(([, item]) => !item.ending);
    entries.sort(([, a], [, b]) => (a.response?.trial ?? 0) - (b.response?.trial ?? 0));
    return this.#send(entries.length ? entries.slice(0, BATCH_SIZE) : [...this.#items]);
  }

  async #send(entries) {
    const [[, { ending }]] = entries;
    try {
      if (ending) this.ended = await request("POST", welcome.urls.end, this.token, ending);
      else await this.#sendBatch(entries);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "no_run") {
        this.onRefusal(error);
        return this.discard();
      }
      // The server takes all of a batch or none, and one bad item must not cost the others.
      if (entries.length > 1) {
        for (const entry of entries) await this.#send([entry]);
        return;
      }
      this.#refused.push(...entries);
      this.onRefusal(error);
    }
    this.#remove(entries);
  }

  async #sendBatch(entries) {
    const receipt = await request("POST", welcome.urls.responses, this.token, batchOf(entries));
    if (receipt.kept_earlier.length) this.onRefusal(new Refusal({ code: "answered_elsewhere" }));
  }

  #remove(entries) {
    for (const [name] of entries) {
      this.#items.delete(name);
      drop(this.#entry(name));
    }
  }

  #entry(name) {
    return `unsent ${this.token} ${name}`;
  }
}

function batchOf(entries) {
  return {
    responses: entries.flatMap(([, item]) => item.response ?? []),
    events: entries.flatMap(([, item]) => item.event ?? []),
  };
}

addEventListener("beforeunload", (event) => {
  if ([...outboxes.values()].some((outbox) => outbox.unsent.length)) event.preventDefault();
});
