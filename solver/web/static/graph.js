// The review's graph of the chance over a game, with a dot at each mistake.

import { button, make } from "./dom.js";

/** @import {Frame, Point} from "./types.js" */

const [WIDTH, HEIGHT] = [400, 100];

/**
 * @param {Frame[]} frames
 * @param {Point[]} points
 * @param {number} at
 * @param {(wanted: number) => void} go
 * @param {{isMoney: boolean, scale: string[], lostAt?: number}} game From `lostAt` on, it is proved to be lost.
 */
export function graph(frames, points, at, go, { isMoney, scale, lostAt }) {
  const last = Math.max(frames.length - 1, 1);
  const x = (/** @type {number} */ n) => (WIDTH * n) / last;
  const y = (/** @type {number} */ n) => HEIGHT * (1 - (points[n]?.outlook?.share ?? 0.5));
  const known = points.flatMap(({ outlook }, n) => (outlook ? [n] : []));
  const curve = known.map((n) => `${x(n)},${y(n)}`).join(" L");
  const seek = (/** @type {PointerEvent} */ { buttons, clientX, currentTarget }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    if (buttons) go(Math.round((last * (clientX - left)) / width));
  };
  const drawing = make(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
      onpointerdown: seek,
      onpointermove: seek,
    },
    curve && make("path", { class: "area", d: `M${x(known[0])},${HEIGHT} L${curve} V${HEIGHT} Z` }),
    lostAt !== undefined && make("path", { class: "lost", d: `M${x(lostAt)},0 H${WIDTH} V${HEIGHT} H${x(lostAt)} Z` }),
    make("line", { class: "half", x1: 0, x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    curve && make("path", { class: "curve", d: `M${curve}` }),
    make("line", { class: "cursor", x1: x(at), x2: x(at), y1: 0, y2: HEIGHT }),
  );
  const dots = frames.map(({ state }, n) => {
    const label = `Move ${n}, which ${state === "fatal" ? "lost the game" : "was a mistake"}`;
    const style = `left: ${(100 * n) / last}%; top: ${y(n)}%`;
    const attributes = { class: `dot ${state}`, style, "aria-label": label, title: label };
    return ["costly", "fatal"].includes(state) && button("", () => go(n), attributes);
  });
  const axis = (/** @type {string} */ id, /** @type {string[]} */ labels) =>
    make("div", { id, "aria-hidden": "true" }, ...labels.map((label) => make("span", {}, label)));
  const title = `${isMoney ? "the score" : "the chance"}, as it looked then`;
  return make(
    "div",
    { id: "graph", role: "group", "aria-label": `A graph of ${title}` },
    axis("scale", scale),
    make("div", { id: "plot" }, drawing, ...dots),
    axis("course", ["start", title, `move ${frames.length - 1}`]),
  );
}
