// Explains one update in text and numbers. The service computes every displayed result.

import { listExponents } from "./config.js";
import { createHtml, createParagraph, createSvg, createTableHead, createTableRow } from "./dom.js";
import { formatAngle, formatFactor, formatInteger, formatNumber, formatPoint, formatVector, getColorName } from "./format.js";

const renderColorName = (sign) => createHtml("b", { class: getColorName(sign) }, getColorName(sign));

function formatTerms(degree) {
  const formatPower = (name, exponent) => (exponent ? name + ["", "", "²", "³"][exponent] : "");
  return listExponents(degree).map(([p, q]) => formatPower("x₁", p) + formatPower("x₂", q));
}

export function renderIntroduction({ points, degree }) {
  if (!points.length) return [createHtml("h2", {}, "An empty plane"), createParagraph("Click on it to add points.")];
  return [
    createHtml("h2", {}, "Watch it learn"),
    createParagraph(
      "Each point x gets a score, w·x + b. A positive score says ", renderColorName(1), ": that is the shaded side. ",
      "A negative score says ", renderColorName(-1), ".",
    ),
    degree > 1 ? createParagraph(`With degree ${degree}, x is [${formatTerms(degree).join(", ")}].`) : "",
    createParagraph("Press ", createHtml("b", {}, "Train"), " to find the next point that is wrong, and turn the boundary."),
  ];
}

function explainMistake(score, sign, tie) {
  if (score !== 0) return [`but a score ${score > 0 ? "above" : "below"} 0 says `, renderColorName(-sign), "."];
  if (tie === "mistake") return ["but a score of 0 is always a mistake."];
  return ["but a score of 0 counts as ", renderColorName(-sign), "."];
}

/** Shows the angle from (1, x), drawn along the positive x axis, to (b, w). */
function renderAngleGauge(step) {
  const createNeedle = (className, angle) =>
    angle === null ? "" : createSvg("path", { class: className, d: "M0 0H62m-9 -5l9 5l-9 5", transform: `rotate(${-angle})` });
  return createSvg(
    "svg",
    { class: "gauge", viewBox: "-76 -88 152 110", "aria-hidden": true },
    createSvg("path", { class: "red", d: "M0 0H70A70 70 0 0 0 0 -70Z" }),
    createSvg("path", { class: "blue", d: "M0 0H-70A70 70 0 0 1 0 -70Z" }),
    createSvg("path", { class: "baseline", d: "M0 0H74" }),
    createSvg("text", { y: -75 }, "90°"),
    createSvg("text", { x: 52, y: 17 }, "(1, x)"),
    createNeedle("before", step.angle),
    createNeedle("after", step.angle_after),
  );
}

export function renderUpdate(config, { updateCount, step, previous }, totalUpdates) {
  const point = config.points[step.row];
  const sign = point[2];
  const products = step.x.map((value, index) => `${formatFactor(previous.weights[index])}×${formatFactor(value)}`);
  const signedRate = `${sign > 0 ? "+" : "−"} ${formatNumber(config.rate)}`;
  const table = createHtml(
    "table",
    {},
    createTableHead("", "before", "change", "after"),
    createHtml(
      "tbody",
      {},
      createTableRow("w", formatVector(previous.weights), `${signedRate}×${formatVector(step.x)}`, formatVector(step.weights)),
      createTableRow("b", formatNumber(previous.bias), signedRate, formatNumber(step.bias)),
      createTableRow("score", formatNumber(step.score), sign > 0 ? "rises" : "falls", formatNumber(step.score_after)),
      createTableRow("angle", formatAngle(step.angle), `wants ${sign > 0 ? "<" : ">"} 90°`, formatAngle(step.angle_after)),
    ),
  );
  const title = `Update ${formatInteger(updateCount)} of ${formatInteger(totalUpdates)} `;
  const formula = `w·x + b = ${[...products, formatFactor(previous.bias)].join(" + ")} = ${formatNumber(step.score)}`;
  return [
    createHtml("h2", {}, title, createHtml("small", {}, `epoch ${formatInteger(step.epoch)}`)),
    createParagraph(
      `Point ${step.row + 1} at ${formatPoint(point)} is `, renderColorName(sign), ", ",
      ...explainMistake(step.score, sign, config.tie),
    ),
    createHtml("p", { class: "formula" }, formula),
    createHtml("div", { class: "calculation" }, table, config.degree === 1 ? renderAngleGauge(step) : ""),
  ];
}
