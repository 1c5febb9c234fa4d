const SMALLEST_TABLET_PX = 600;

/** Device pixels per CSS pixel, which both zooming and pinching change. */
export function pixelRatio() {
  return devicePixelRatio * visualViewport.scale;
}

/** Judged by how it is pointed at, since tablets call themselves computers. */
export function device() {
  if (!matchMedia("(pointer: coarse)").matches) return "computer";
  return Math.min(screen.width, screen.height) < SMALLEST_TABLET_PX ? "phone" : "tablet";
}
