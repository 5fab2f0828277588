// Writes a question as JSON. JSON.stringify loses some values without a word: it writes a Set or a promise as {}, and
// NaN as null. The solver would then answer another question, so here each value is written exactly, or is refused.

import { DealError } from "./errors.js";

const MOST_LEVELS = 20;
const INFINITIES = new Map([
  ["passes", '"unlimited"'],
  ["timeout", String(Number.MAX_VALUE)],
]);

/**
 * @param {any} value
 * @param {string[]} path The names that lead to the value, such as ["deal", "rules", "passes"].
 * @returns {string}
 */
export function toJson(value, path = []) {
  if (path.length > MOST_LEVELS) throw new DealError(`${path[0]} holds itself, or is nested too deeply`);
  if (typeof value === "object" && typeof value?.toJSON === "function") value = value.toJSON();

  // Above 2 ** 53, JavaScript prints a number with its last digits rounded, but not a bigint.
  if (typeof value === "bigint" || Number.isInteger(value)) return String(BigInt(value));
  if (value === null || Number.isFinite(value) || ["string", "boolean"].includes(typeof value)) {
    return JSON.stringify(value);
  }
  const infinity = value === Infinity && INFINITIES.get(path.at(-1) ?? "");
  if (infinity) return infinity;
  if (Array.isArray(value)) return `[${Array.from(value, (item, index) => toJson(item, [...path, `${index}`]))}]`;

  const fields = fieldsOf(value);
  if (!fields) throw new DealError(`${path.join(".")} can't be ${describe(value)}`);
  const given = Object.entries(fields).filter(([, field]) => field !== undefined);
  return `{${given.map(([name, field]) => `${JSON.stringify(name)}:${toJson(field, [...path, name])}`)}}`;
}

/**
 * An object's fields as a plain object, with those that it inherits and those that its class has getters for.
 * Null for anything that keeps its contents elsewhere, as a Map does.
 * @param {any} value
 */
export function fieldsOf(value) {
  if (typeOf(value) !== "Object" || Symbol.iterator in value || Symbol.asyncIterator in value) return null;
  /** @type {{[name: string]: any}} */
  const fields = {};
  let prototypes = 0;
  for (let holder = value; holder; holder = Object.getPrototypeOf(holder)) {
    const isInherited = holder !== value;
    if (isInherited) prototypes++;
    for (const name of Object.getOwnPropertyNames(holder)) {
      const isBookkeeping = name.startsWith("__"); // such as __proto__, and the marks that Vue leaves
      if (!isBookkeeping && !(isInherited && typeof value[name] === "function")) fields[name] = value[name];
    }
  }
  const isAllPrivate = prototypes > 1 && !Object.keys(fields).length;
  return isAllPrivate ? null : fields;
}

/** Such as "Object", "Set" or "Promise". @param {unknown} value */
const typeOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/** What a refused value is, and what to give in its place. @param {any} value */
function describe(value) {
  if (typeof value === "function") return "a function";
  if (typeof value !== "object") return String(value);
  if (typeof value.then === "function") return "a promise: await it first";
  const name = typeOf(value) === "Object" ? value.constructor?.name : typeOf(value);
  return `of the type ${name}: give an array, a string or a plain object`;
}
