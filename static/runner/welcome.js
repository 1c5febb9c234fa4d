/** What the server says about the study before consent. */
export const welcome = JSON.parse(document.getElementById("welcome").textContent);
