// <what-if data-url data-fit> shows sliders for c, w and b. The server draws each prediction.

const RETRY_MS = 1000;

// By address. When a refresh replaces the element, the new one takes over the sliders as they stand.
const panels = new Map();

class Panel {
  element = document.createElement("div");
  fit = null;
  moved = false;
  #asking = false;
  #outdated = false;
  #retry;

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
      // The server is away. The next move or the next fit asks again.
    } finally {
      this.#asking = false;
    }
  }

  async #start() {
    const fresh = await this.#ask(this.url);
    if (!this.moved) this.element.replaceChildren(fresh);
  }

  async #redraw() {
    const values = new URLSearchParams(new FormData(this.element.querySelector("form")));
    const fresh = (await this.#ask(`${this.url}&${values}`)).querySelectorAll("[data-changes]");
    const shown = this.element.querySelectorAll("[data-changes]");
    fresh.forEach((part, index) => shown[index].replaceWith(part));
  }

  async #ask(url) {
    clearTimeout(this.#retry);
    const reply = await fetch(url);
    if (!reply.ok || reply.redirected) throw new Error(reply.statusText);
    // 202 means that a newer fit is on its way.
    if (reply.status === 202) this.#retry = setTimeout(() => this.update(this.moved), RETRY_MS);
    return document.createRange().createContextualFragment(await reply.text());
  }
}

customElements.define(
  "what-if",
  class extends HTMLElement {
    connectedCallback() {
      const { url, fit } = this.dataset;
      if (!panels.has(url)) panels.set(url, new Panel(url));
      const panel = panels.get(url);
      this.append(panel.element);
      if (panel.fit !== fit) panel.update(panel.moved);
      panel.fit = fit;
    }
  },
);
