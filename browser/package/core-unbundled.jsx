// The entry of patience-solver/core under a bundler's development server. unbundled.jsx says why it is needed.

export * from "./core.js";
