// The summary of a finished run: its status, cycle and separability evidence.

import { createHtml, createParagraph } from "./dom.js";
import { formatCount, formatInteger, formatList, formatNumber } from "./format.js";

function describeMistakeBound({ margin, radius, mistake_bound: bound }) {
  if (!margin) return "";
  const prefix = `The widest possible margin is γ = ${formatNumber(margin, 3)}, and the radius is R = ${formatNumber(radius, 3)}`;
  if (bound === null) return `${prefix}. The bound (R/γ)² on updates holds only from a zero start.`;
  return `${prefix}, so no run from zero needs more than (R/γ)² = ${formatInteger(Math.floor(bound))} updates.`;
}

function describeCycle({ cycle, epochs }) {
  if (!cycle) return `It still makes mistakes after ${formatCount(epochs, "epoch")}.`;
  const start = cycle.start_epoch ? `From epoch ${formatInteger(cycle.start_epoch)} on` : "From the start";
  const period = cycle.period > 1 ? `the weights repeat every ${cycle.period} epochs` : "every epoch ends on the same weights";
  return `${start}, ${period}.`;
}

function describeSeparability({ separable, separability }, shape) {
  if (separable === null) return `Whether a ${shape} separates the points could not be decided.`;
  if (separable) return `A ${shape} does separate the points: raise the cap. ${describeMistakeBound(separability)}`;
  if (!separability.rows) return `No ${shape} separates the points.`;
  const pointNumbers = formatList(separability.rows.map((row) => row + 1));
  return `No ${shape} can put the ringed points (${pointNumbers}) all on their sides, so no cap will do.`;
}

export function renderSummary(model, { degree }, updateConfig) {
  if (model.status === "converged") {
    return [
      createHtml("h2", {}, `Converged after ${formatCount(model.updates, "update")}`),
      createParagraph(`Every point is on its side. ${describeMistakeBound(model.separability)}`),
    ];
  }
  const degreeButton = createHtml("button", {}, `Try degree ${degree + 1}`);
  degreeButton.addEventListener("click", () => updateConfig({ degree: degree + 1 }));
  const shape = degree === 1 ? "line" : `curve of degree ${degree}`;
  return [
    createHtml("h2", {}, `Oscillating after ${formatCount(model.updates, "update")}`),
    model.separable === false && degree < 3 ? degreeButton : "",
    createParagraph(`${describeCycle(model)} ${describeSeparability(model, shape)}`),
  ];
}
