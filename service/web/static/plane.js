// Draws the plane: axes, points, the animated boundary and the weight vector.

import { computeContour, formatPath } from "./contour.js";
import { createSvg, getElement } from "./dom.js";
import { formatNumber, formatPoint, getColorName } from "./format.js";
import { PLOT_AREA } from "./viewport.js";

const MARKER_PATHS = { red: "M0 -13L12 8H-12Z", blue: "M-9 -9H9V9H-9Z" };
const MAX_NUMBERED_POINTS = 12;
const ARROW_LENGTH = 84;
const ANIMATION_MILLISECONDS = 550;

const formatTranslation = (viewport, point) => `translate(${viewport.toPixels(point)})`;

export function drawAxes({ xAxis, yAxis }, names) {
  const { left, top, width, height } = PLOT_AREA;
  const [right, bottom] = [left + width, top + height];
  const createTick = (tick, d, labelAttributes) => [
    createSvg("path", { d, class: tick === 0 ? "zero" : "grid" }),
    createSvg("text", labelAttributes, formatNumber(tick, 10)),
  ];
  getElement("axes").replaceChildren(
    createSvg("rect", { x: left, y: top, width, height }),
    ...xAxis.ticks.flatMap((tick) => {
      const x = xAxis.toPixel(tick);
      return createTick(tick, `M${x} ${top}V${bottom}`, { x, y: bottom + 20 });
    }),
    ...yAxis.ticks.flatMap((tick) => {
      const y = yAxis.toPixel(tick);
      return createTick(tick, `M${left} ${y}H${right}`, { transform: `translate(${left - 8} ${y}) rotate(-90)` });
    }),
    createSvg("text", { class: "axis-label", x: left + width / 2, y: bottom + 42 }, names[0]),
    createSvg("text", { class: "axis-label", transform: `translate(17 ${top + height / 2}) rotate(-90)` }, names[1]),
  );
}

export function drawPoints(viewport, points) {
  const markers = points.map((point, row) =>
    createSvg(
      "g",
      { class: `point ${getColorName(point[2])}`, transform: formatTranslation(viewport, point), "data-row": row },
      createSvg("title", {}, `Point ${row + 1}: ${formatPoint(point)}`),
      createSvg("circle", { r: 16 }),
      createSvg("path", { d: MARKER_PATHS[getColorName(point[2])] }),
      points.length <= MAX_NUMBERED_POINTS ? createSvg("text", { x: 23, y: 31 }, row + 1) : "",
    ),
  );
  getElement("points").replaceChildren(...markers);
  getElement("points").classList.toggle("dense", points.length > 60);
}

export function drawSelection(viewport, point) {
  getElement("selection").setAttribute("transform", point ? formatTranslation(viewport, point) : "scale(0)");
}

/** Circles the misclassified point, and the points that prove inseparability. */
export function drawHighlights(viewport, { points, degree }, misclassifiedRow, conflictRows) {
  const createRing = (className, point) =>
    createSvg("circle", { class: className, r: 21, transform: formatTranslation(viewport, point) });
  const conflictPoints = conflictRows.map((row) => points[row]);
  // No line separates two convex hulls that intersect.
  const hulls = [1, -1]
    .map((sign) => [sign, conflictPoints.filter((point) => point[2] === sign).map(viewport.toPixels)])
    .filter(([, vertices]) => degree === 1 && vertices.length)
    .map(([sign, vertices]) => createSvg("path", { class: `hull ${getColorName(sign)}`, d: `${formatPath(vertices)}Z` }));
  getElement("highlights").replaceChildren(
    ...hulls,
    ...conflictPoints.map((point) => createRing("conflict", point)),
    misclassifiedRow === undefined ? "" : createRing("misclassified", points[misclassifiedRow]),
  );
}

/** The arrow starts at the midpoint of the visible boundary segment. */
function createWeightArrow([from, to], [w1, w2]) {
  const origin = from.map((start, axis) => (start + to[axis]) / 2);
  const angle = (-Math.atan2(w2, w1) * 180) / Math.PI;
  return createSvg(
    "g",
    { transform: `translate(${origin}) rotate(${angle})` },
    createSvg("path", { class: "right-angle", d: "M14 0V14H0" }),
    createSvg("path", { class: "shaft", d: `M0 0H${ARROW_LENGTH - 12}` }),
    createSvg("path", { d: `M${ARROW_LENGTH} 0l-17 8v-16Z` }),
    createSvg("text", { transform: `translate(${ARROW_LENGTH - 28} 21) rotate(${-angle})` }, "w"),
  );
}

function getPlaneNote(viewport, { degree }, { weights }, boundaryPath) {
  if (weights.every((weight) => weight === 0)) return "w is zero, so there is no boundary";
  if (!boundaryPath) return "The boundary is out of view";
  return degree === 1 && !viewport.hasEqualScales ? "The axes differ in scale, so w is not drawn" : "";
}

function drawModel(viewport, config, model) {
  const { regionPath, boundaryPath, segments } = computeContour(model, config, viewport);
  const hasArrow = config.degree === 1 && viewport.hasEqualScales && segments.length;
  getElement("positive-region").setAttribute("d", regionPath);
  getElement("boundary").setAttribute("d", boundaryPath);
  getElement("arrow").replaceChildren(hasArrow ? createWeightArrow(segments[0], model.weights) : "");
  getElement("plane-note").textContent = getPlaneNote(viewport, config, model, boundaryPath);
}

let animationFrameId;

/** Animates the boundary from `previous`, which remains as a dashed line, to `current`. */
export function animateBoundary(viewport, config, previous, current) {
  cancelAnimationFrame(animationFrameId);
  const isUnchanged = previous === current;
  getElement("previous-boundary").setAttribute("d", isUnchanged ? "" : computeContour(previous, config, viewport).boundaryPath);
  if (isUnchanged || matchMedia("(prefers-reduced-motion)").matches) return drawModel(viewport, config, current);
  const startTime = performance.now();
  (function drawFrame() {
    const progress = (performance.now() - startTime) / ANIMATION_MILLISECONDS;
    if (progress >= 1) return drawModel(viewport, config, current);
    const interpolateValue = (from, to) => from + (to - from) * progress * progress * (3 - 2 * progress);
    const weights = previous.weights.map((weight, index) => interpolateValue(weight, current.weights[index]));
    drawModel(viewport, config, { weights, bias: interpolateValue(previous.bias, current.bias) });
    animationFrameId = requestAnimationFrame(drawFrame);
  })();
}
