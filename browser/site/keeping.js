// Has the service worker, offline.js, keep a copy of the site. Tells the player whether it has, and of a newer version.

import { button, byId } from "./dom.js";

/** The name of the folder that this page's scripts came from. */
export const VERSION = import.meta.url.split("/").at(-2) ?? "";

const KEPT = "Works offline: this page opens even with no connection.";
const NOT_KEPT = "This page needs a connection to open, as your browser couldn't keep a copy of it.";

const { serviceWorker } = navigator;

/** @param {string} words @param {Element[]} buttons */
function say(words, ...buttons) {
  byId("offline").replaceChildren(words, ...buttons);
  byId("offline").classList.toggle("offers", buttons.length > 0);
}

export function keepOffline() {
  if (!serviceWorker) return say(NOT_KEPT); // as on a host without HTTPS
  serviceWorker.onmessage = ({ data: { version, isKept } }) => {
    // A forced reload passes over the service worker, so the page may be the newer of the two.
    if (!isKept || version === VERSION || !serviceWorker.controller) return say(isKept ? KEPT : NOT_KEPT);
    const update = button("Update now", () => location.reload(), { class: "primary" });
    say("A new version is ready. Your games will carry over.", update);
  };
  serviceWorker.oncontrollerchange = check;
  addEventListener("online", check);
  // On a phone's home screen, the page may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || check());
  check();
}

/** Asks for the state of the copy, and looks for a new version. */
async function check() {
  const registration = await serviceWorker.register("offline.js").catch(() => null);
  if (!registration) return say(NOT_KEPT);
  registration.active?.postMessage(VERSION);
  if (!registration.installing && navigator.onLine) await registration.update().catch(() => {});
  const { installing } = registration;
  installing?.addEventListener("statechange", () => {
    if (installing.state === "redundant" && !registration.active) say(NOT_KEPT);
  });
}
