// Asks for the reason when a researcher excludes someone by hand.

const dialog = document.getElementById("exclusion");
const { participant, label } = dialog.querySelector("form").elements;

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-exclude]");
  if (!button) return;
  participant.value = label.value = button.dataset.exclude;
  dialog.showModal();
});
