// Choosing a file also chooses "a design file" as the start.

document.querySelector("[type=file]").addEventListener("change", () => {
  document.querySelector("[name=source][value=file]").checked = true;
});
