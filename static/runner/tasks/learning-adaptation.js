// Trials that adapt to the participant; `app/tasks/adaptation.py` describes the rule.

/** The planned trial with its `track` and that track's stimulus, if it is one that adapts. */
export function adapted(planned, adaptation, answers) {
  if (!adaptation || planned.number < adaptation.first) return planned;
  const { first, slots, tracks, start, penalties } = adaptation;
  // From the start each time, so that a reload arrives at the same place.
  const totals = [...start];
  for (let number = first;; number++) {
    const track = totals.indexOf(Math.min(...totals));
    const stimulus = tracks[track][slots[number - first]];
    if (number === planned.number) return { ...planned, track, stimulus };
    penalties[stimulus][answers.get(number)?.entered]?.forEach((more, i) => totals[i] += more);
  }
}
