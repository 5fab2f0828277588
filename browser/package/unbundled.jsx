// The package's entry under a bundler's development server. It has no JSX: only its name's ending matters.
//
// Up to version 7, Vite copies a dependency whose entry is a .js file into a cache, and leaves worker.js and solver.bin
// behind. A dependency with any other entry is served from where it lies.

export * from "./index.js";
