// Every word on the screen comes from here, so that a design can replace it.

import { markup } from "./dom.js";
import { welcome } from "./welcome.js";

let texts = welcome.texts;
const known = { title: welcome.title, minutes: welcome.minutes };

/** A run keeps the wording that its participant agreed to. */
export function useTexts(own) {
  texts = own;
}

export function word(name, values) {
  return filledIn(texts.words[name], values);
}

export function page(name, values) {
  const element = markup("prose", texts.pages[name]);
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) walker.currentNode.data = filledIn(walker.currentNode.data, values);
  for (const link of element.querySelectorAll("a")) link.target = "_blank";
  return element;
}

export function percent(share) {
  return share.toLocaleString(locale(), { style: "percent" });
}

export function listed(items, type = "conjunction") {
  return new Intl.ListFormat(locale(), { type }).format(items);
}

function locale() {
  return document.documentElement.lang.split("-")[0];
}

function filledIn(text, values) {
  const all = new Map(Object.entries({ ...known, ...values }));
  return text.replace(/\{(\w+)\}/g, (braces, name) => all.get(name) ?? braces);
}
