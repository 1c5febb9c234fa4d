// Keeps each `<div data-live="URL">` equal to the HTML at that URL, and announces each change
// with a bubbling `live` event. A `data-busy` element inside it means that more is coming soon.
// Without a URL it asks for the page's own address; see app/web/live.py. The server holds a request
// for a job's first result, so a busy region asks at once and shows that result as it comes.
// With `data-once`, it stays as it is when it is no longer busy.

const IDLE_MS = 2000;
const BUSY_MS = 250;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const isInUse = (region) =>
  region.querySelector(":is(input, select, textarea):focus, :active, dialog[open]") ||
  (region.contains(getSelection().anchorNode) && !getSelection().isCollapsed);

function replace(region, html) {
  const open = [...region.querySelectorAll("details[id][open]")].map((details) => details.id);
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  const scrolled = [...region.querySelectorAll(".scroll")].map((table) => table.scrollLeft);
  region.innerHTML = html;
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  region.querySelectorAll(".scroll").forEach((table, index) => {
    if (scrolled[index]) table.scrollLeft = scrolled[index];
  });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  region.dispatchEvent(new CustomEvent("live", { bubbles: true }));
}

async function follow(region) {
  let shown = null;
  let asked = -Infinity;
  while (region.isConnected) {
    const busy = region.querySelector("[data-busy]");
    if (!busy && "once" in region.dataset) return;
    await pause(busy ? asked + BUSY_MS - performance.now() : IDLE_MS);
    asked = performance.now();
    if (document.hidden) continue;
    try {
      const reply = await fetch(region.dataset.live || location.href, {
        headers: { "X-Live": "1" },
        cache: "no-store",
      });
      if (reply.redirected) return location.reload(); // The login has ended.
      const html = await reply.text();
      if (reply.ok && html !== shown && !isInUse(region)) replace(region, shown = html);
    } catch {
      // The server is away. What is shown stays until it is back.
    }
  }
}

document.querySelectorAll("[data-live]").forEach(follow);
