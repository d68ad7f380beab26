// Serializes a config in the URL fragment, which browsers do not send to the server.

import { DEFAULT_CONFIG, MAX_EPOCHS, MAX_POINTS, isEqual } from "./config.js";

const isTuple = (value, length, isValidItem) => Array.isArray(value) && value.length === length && value.every(isValidItem);
const isPoint = (point) => isTuple(point, 3, Number.isFinite) && Math.abs(point[2]) === 1;

// These check only what rendering depends on. The service validates the rest.
const VALIDATORS = {
  points: (points) => Array.isArray(points) && points.length <= MAX_POINTS && points.every(isPoint),
  w1: Number.isFinite,
  w2: Number.isFinite,
  bias: Number.isFinite,
  rate: Number.isFinite,
  cap: (maxEpochs) => Number.isInteger(maxEpochs) && maxEpochs <= MAX_EPOCHS,
  tie: (tie) => typeof tie === "string",
  degree: (degree) => [1, 2, 3].includes(degree),
  names: (names) => isTuple(names, 2, (name) => typeof name === "string"),
  classes: (classes) => isTuple(classes, 2, (label) => typeof label !== "object"),
};

export function encodeFragment(config) {
  const fields = Object.keys(VALIDATORS).filter((field) => field === "points" || !isEqual(config[field], DEFAULT_CONFIG[field]));
  return `#${new URLSearchParams(fields.map((field) => [field, JSON.stringify(config[field])]))}`;
}

/** Returns null if `fragment` is invalid. */
export function decodeFragment(fragment) {
  const config = { ...DEFAULT_CONFIG };
  for (const [field, json] of new URLSearchParams(fragment.slice(1))) {
    try {
      config[field] = JSON.parse(json);
    } catch {
      return null;
    }
    if (!Object.hasOwn(VALIDATORS, field) || !VALIDATORS[field](config[field])) return null;
  }
  return config;
}
