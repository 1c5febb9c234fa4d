// <what-if data-url> shows sliders for c, w and b. The server computes and draws each prediction.

const RETRY_MS = 500;

// By address. When a refresh replaces the element, the new one takes over the sliders as they stand.
const panels = new Map();

async function ask(url) {
  while (true) {
    const reply = await fetch(url);
    if (reply.status !== 202) {
      if (!reply.ok || reply.redirected) throw new Error(reply.statusText);
      return document.createRange().createContextualFragment(await reply.text());
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS)); // The fit is not ready yet.
  }
}

class Panel {
  element = document.createElement("div");
  moved = false;
  #asking = false;
  #outdated = false;

  constructor(url) {
    this.url = url;
    this.element.addEventListener("input", () => this.update(true));
    this.element.addEventListener("reset", () => this.update(false));
    // A focused input holds up the page's refresh.
    this.element.addEventListener("pointerup", ({ target }) => target.blur?.());
  }

  /** One request at a time, and then one more if a slider has moved meanwhile. */
  async update(moved) {
    this.moved = moved;
    this.#outdated = true;
    if (this.#asking) return;
    this.#asking = true;
    try {
      while (this.#outdated) {
        this.#outdated = false;
        await (this.moved ? this.#redraw() : this.#start());
      }
    } catch {
      // The server is away. The next move asks again.
    } finally {
      this.#asking = false;
    }
  }

  async #start() {
    const fresh = await ask(this.url);
    if (!this.moved) this.element.replaceChildren(fresh);
  }

  async #redraw() {
    const values = new URLSearchParams(new FormData(this.element.querySelector("form")));
    const fresh = (await ask(`${this.url}&${values}`)).querySelectorAll("[data-changes]");
    this.element.querySelectorAll("[data-changes]").forEach((old, i) => old.replaceWith(fresh[i]));
  }
}

customElements.define(
  "what-if",
  class extends HTMLElement {
    connectedCallback() {
      const { url } = this.dataset;
      if (!panels.has(url)) panels.set(url, new Panel(url));
      const panel = panels.get(url);
      this.append(panel.element);
      panel.update(panel.moved);
    }
  },
);
