// Asks the fitted models what they call the picked color, which outlasts each live refresh.

let color = null;
let names = "";
let asking = false;

async function ask() {
  const input = document.getElementById("picked-color");
  if (!input || asking) return;
  asking = true;
  const asked = input.value;
  const url = new URL(input.dataset.names, location.href);
  url.searchParams.set("color", asked);
  const reply = await fetch(url).catch(() => null);
  names = reply?.ok && !reply.redirected ? await reply.text() : "The server did not answer.";
  asking = false;
  show();
  // One request at a time while the pointer moves, and always one for where it ends.
  if (color && color !== asked) ask();
}

function show() {
  const output = document.getElementById("picked-names");
  if (!output) return;
  output.innerHTML = names;
  if (color) document.getElementById("picked-color").value = color;
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "picked-color") return;
  color = target.value;
  ask();
});
document.addEventListener("live", () => {
  show();
  ask();
});
ask();
