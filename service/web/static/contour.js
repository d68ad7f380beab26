// Computes the positive region and the decision boundary within a viewport.

import { listExponents } from "./config.js";

const CURVE_GRID_SIZE = 64;

export const formatPath = (pixels) => `M${pixels.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/** Clips a grid cell to the positive region, interpolating the score linearly along each edge. */
function clipCell(corners, isPositive) {
  const [polygon, crossings] = [[], []];
  corners.forEach((from, index) => {
    const to = corners[(index + 1) % corners.length];
    if (isPositive(from.score)) polygon.push(from.pixel);
    if (isPositive(from.score) === isPositive(to.score)) return;
    const fraction = from.score / (from.score - to.score);
    const crossing = from.pixel.map((start, axis) => start + fraction * (to.pixel[axis] - start));
    if (!crossing.every(Number.isFinite)) return;
    polygon.push(crossing);
    crossings.push(crossing);
  });
  return { polygon, crossings };
}

/** Returns SVG paths, by marching squares. A linear boundary needs only one cell. */
export function computeContour({ weights, bias }, { degree, tie }, viewport) {
  const exponents = listExponents(degree);
  const gridSize = degree === 1 ? 1 : CURVE_GRID_SIZE;
  const sampleAxis = ({ min, max }) => Array.from({ length: gridSize + 1 }, (_, index) => min + ((max - min) * index) / gridSize);
  const computeScore = (x1, x2) => exponents.reduce((sum, [p, q], index) => sum + weights[index] * x1 ** p * x2 ** q, bias);
  const grid = sampleAxis(viewport.xAxis).map((x1) =>
    sampleAxis(viewport.yAxis).map((x2) => ({ pixel: viewport.toPixels([x1, x2]), score: computeScore(x1, x2) })),
  );
  const isPositive = (score) => score > 0 || (score === 0 && tie === "positive");
  const segments = [];
  let regionPath = "";
  for (let i = 0; i < gridSize; i++) {
    for (let j = 0; j < gridSize; j++) {
      const { polygon, crossings } = clipCell([grid[i][j], grid[i + 1][j], grid[i + 1][j + 1], grid[i][j + 1]], isPositive);
      if (polygon.length) regionPath += `${formatPath(polygon)}Z`;
      while (crossings.length) segments.push(crossings.splice(0, 2));
    }
  }
  return { regionPath, boundaryPath: segments.map(formatPath).join(""), segments };
}
