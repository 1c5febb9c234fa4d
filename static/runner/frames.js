// The display's own clock. What is changed during one animation frame appears at the next.

const RECENT = 31;
const intervals = [];
let previous = -Infinity;

/** Resolves to the frame's time, early enough to change what that frame draws. */
export function nextFrame() {
  return new Promise((resolve) =>
    requestAnimationFrame((time) => {
      if (time > previous) intervals.push(time - previous);
      if (intervals.length > RECENT) intervals.shift();
      previous = time;
      resolve(time);
    })
  );
}

/** Whether a change in the frame at `now` appears closer to `time` than one in the next would. */
export function isDue(now, time) {
  // Just under one and a half, so that 25 ms at 60 Hz is always two frames and never one or two.
  return now + 1.45 * frameInterval() >= time;
}

// Measured, since displays run at anything from 30 to 360 Hz. Dropped frames and pauses only ever
// lengthen an interval, so a low quantile is the display's own.
function frameInterval() {
  const sorted = intervals.filter(Number.isFinite).sort((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 4)] ?? 0;
}
