// What a run has yet to deliver. An item leaves only when the server has answered for it. Each has
// its own storage entry, so that two tabs never overwrite each other's. What was delivered stays in
// the page, in case the server goes back to an older backup.

import { Refusal, request } from "./server.js";
import { drop, keep, kept } from "./storage.js";
import { welcome } from "./welcome.js";

const BATCH_SIZE = 200;
const LOST_RETRY_MS = 5000;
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
  #delivered = new Map();
  #refused = [];
  #delivery = null;
  #hasResent = false;
  /** How the run began, from which the researcher's import can rebuild it. */
  origin = null;
  /** Whether the server has no record of the run, though nobody deleted it. */
  lost = false;
  /** The state of the run, once the server has ended it. */
  ended = null;
  /** Called with the `Refusal` when the server will not take something. */
  onRefusal = () => {};
  /** Called with `lost` whenever the server has said how that stands. */
  onLost = () => {};

  constructor(token) {
    this.token = token;
    this.origin = kept(`origin ${token}`)[0]?.[1];
  }

  get unsent() {
    return [...this.#items.values()];
  }

  add(name, item) {
    this.#hold([[name, item]]);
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
    this.#setLost(false);
    this.#delivered.clear();
    this.#remove([...this.#items, ...kept(this.#entry(""))]);
  }

  /** For a run that the server does not know: whether someone meant it to go. */
  async wasDeleted() {
    const { token, origin } = this;
    return origin && (await request("POST", welcome.urls.fate, token, { origin })).deleted;
  }

  /** For the researcher to import. */
  asFile() {
    const { token, origin } = this;
    const batch = batchOf([...new Map([...this.#delivered, ...this.#refused, ...this.#items])]);
    const content = JSON.stringify({ study: welcome.study, token, origin, ...batch });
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
      this.#setLost(false);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "no_run") return this.#withoutRun(error);
      if (error.code === "incomplete" && !this.#hasResent) {
        this.#hasResent = true;
        return this.#takeBackDelivered();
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
    for (const [name, item] of entries) this.#delivered.set(name, item);
  }

  /** A lost run goes on as if offline. Delivery succeeds again once its file has been imported. */
  async #withoutRun(refusal) {
    // Withdrawing in this page empties the outbox while a request may still be under way.
    if (await this.wasDeleted() || !this.#items.size) {
      this.onRefusal(refusal);
      return this.discard();
    }
    this.#takeBackDelivered();
    this.#setLost(true);
    await new Promise((resolve) => setTimeout(resolve, LOST_RETRY_MS));
  }

  #setLost(lost) {
    this.lost = lost;
    this.onLost(lost);
  }

  #takeBackDelivered() {
    this.#hold(this.#delivered);
    this.#delivered.clear();
  }

  #hold(entries) {
    for (const [name, item] of entries) {
      keep(`origin ${this.token}`, this.origin);
      keep(this.#entry(name), item);
      this.#items.set(name, item);
    }
  }

  #remove(entries) {
    for (const [name] of entries) {
      this.#items.delete(name);
      drop(this.#entry(name));
    }
    if (!this.#items.size && !kept(this.#entry("")).length) drop(`origin ${this.token}`);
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
  // An earlier person's lost run may wait here for good, and is no concern of this one's.
  const waiting = [...outboxes.values()].some((outbox) => outbox.unsent.length && !outbox.lost);
  if (waiting || document.body.classList.contains("lost")) event.preventDefault();
});
