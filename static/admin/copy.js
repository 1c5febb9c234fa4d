// `<button data-copy="ID">` copies the text of the element with that id.

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
  // Browsers withhold navigator.clipboard on a classroom network over plain HTTP.
  if (!document.execCommand("copy")) return;
  const label = button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => button.textContent = label, 1500);
});
