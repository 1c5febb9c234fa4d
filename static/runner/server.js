// Requests to the server. Each is safe to repeat, and is repeated until the server has answered it.

import { word } from "./texts.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 8000;
const PATIENCE_MS = 10_000;
const TRY_LATER = [408, 429];

const failing = new Set();

/** The server understood, and said no. */
export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export function newToken() {
  // Unlike `randomUUID`, this exists on plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function request(method, url, token, message) {
  const own = Symbol();
  try {
    for (let attempt = 1;; attempt++) {
      const { status, body, retryAfter } = await send(method, url, token, message, attempt);
      // A proxy's error page or a hotspot's login page is no answer, whatever its status.
      if (body && status === 200) return body;
      if (body?.error?.code && status < 500 && !TRY_LATER.includes(status)) {
        throw new Refusal(body.error);
      }
      failing.add(own);
      showConnection();
      await backOff(attempt, retryAfter);
    }
  } finally {
    failing.delete(own);
    showConnection();
  }
}

async function send(method, url, token, message, attempt) {
  const patience = new AbortController();
  // It grows, so that a slow connection gets through in the end.
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS * Math.min(attempt, 12));
  try {
    const reply = await fetch(url, {
      method,
      headers: { "Authorization": `Bearer ${token}`, "Content-Type": "application/json" },
      body: message && JSON.stringify(message),
      cache: "no-store",
      signal: patience.signal,
    });
    const retryAfter = Number(reply.headers.get("Retry-After"));
    return { status: reply.status, body: await reply.json().catch(() => null), retryAfter };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
  }
}

function backOff(attempt, retryAfter) {
  const own = Math.min(FIRST_WAIT_MS * 2 ** (attempt - 1), LONGEST_WAIT_MS);
  // The random part keeps a lecture hall from coming back in the same instant.
  const wait = Math.min(retryAfter || 0, 60) * 1000 + own * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      removeEventListener("online", done);
      resolve();
    };
    const timer = setTimeout(done, wait);
    addEventListener("online", done);
  });
}

function showConnection() {
  const lost = failing.size > 0;
  if (lost === document.body.classList.contains("offline")) return;
  document.body.classList.toggle("offline", lost);
  document.getElementById("connection").textContent = lost ? word("offline") : "";
}
