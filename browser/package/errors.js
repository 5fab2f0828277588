// The errors of both of the package's entry points.

export class DealError extends Error {
  name = "DealError";
}

export class Undecided extends Error {
  name = "Undecided";
}
