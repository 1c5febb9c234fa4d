// Whatever takes a participant away from a trial: another tab or window, the menu, or zooming.

let attention = new AbortController();
let pinch = visualViewport.scale;

export class Interruption extends Error {}

export function interrupt() {
  attention.abort(new Interruption());
}

/** A signal that aborts at the next interruption, or at once if nobody can see the task. */
export function watch() {
  attention = new AbortController();
  if (document.hidden || document.querySelector("dialog[open], .halted")) interrupt();
  return attention.signal;
}

function watchZoom() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
    interrupt();
    watchZoom();
  }, { once: true });
}

document.addEventListener("visibilitychange", () => document.hidden && interrupt());
addEventListener("blur", interrupt);
visualViewport.addEventListener("resize", () => {
  if (visualViewport.scale !== pinch) interrupt();
  pinch = visualViewport.scale;
});
watchZoom();
