// Preset configs for the buttons in the header.

import { DEFAULT_CONFIG } from "./config.js";

const GATE_INPUTS = [[0, 0], [0, 1], [1, 0], [1, 1]];
const createLogicGate = (...signs) => ({ ...DEFAULT_CONFIG, points: GATE_INPUTS.map((input, row) => [...input, signs[row]]) });

/** Two Fermat spirals: evenly spaced and deterministic, but irregular in appearance. */
function createClusters() {
  const points = [];
  for (let index = 0; index < 32; index++) {
    const sign = index % 2 ? -1 : 1;
    const center = sign > 0 ? [3.4, 3.2] : [1, 0.9];
    const [radius, angle] = [0.235 * Math.sqrt(index + 1), 1.2 * index];
    const direction = [Math.cos(angle), Math.sin(angle)];
    points.push([...center.map((coordinate, axis) => Number((coordinate + radius * direction[axis]).toFixed(1))), sign]);
  }
  return { ...DEFAULT_CONFIG, points };
}

export const EXAMPLES = {
  "One wrong point": {
    ...DEFAULT_CONFIG,
    points: [[2, 1, -1], [-0.5, 1.5, 1], [1, -1, -1], [0.5, 3, 1], [-1, -2, -1], [-2, 2.5, 1]],
    w1: 0.2,
    w2: 0.8,
    bias: -0.5,
  },
  AND: createLogicGate(-1, -1, -1, 1),
  OR: createLogicGate(-1, 1, 1, 1),
  XOR: createLogicGate(-1, 1, 1, -1),
  "Two clouds": createClusters(),
};
