// The visible region of the plane, and its mapping to SVG coordinates.

export const PLOT_AREA = { left: 52, top: 6, width: 540, height: 506 };
const MAX_ASPECT_RATIO = 6; // Above this, equal scales would compress the points into a narrow band.

/** Returns the smallest of 1, 2, 5, 10, 20… that is at least `minStep`. */
export function roundUpStep(minStep) {
  const power = 10 ** Math.floor(Math.log10(minStep));
  return [1, 2, 5, 10].find((factor) => factor * power >= minStep) * power;
}

/** Removes floating-point noise from the product, so that 3 × 0.1 is 0.3. */
const multiplyStep = (count, step) => Number((count * step).toPrecision(14));

function createAxis(center, span, pixelStart, pixelLength) {
  const [min, max, tickStep] = [center - span / 2, center + span / 2, roundUpStep(span / 8)];
  const firstTickIndex = Math.ceil(min / tickStep);
  const snapStep = roundUpStep(tickStep / 10);
  return {
    min,
    max,
    ticks: Array.from({ length: 9 }, (_, index) => multiplyStep(firstTickIndex + index, tickStep)).filter((tick) => tick <= max),
    toPixel: (value) => pixelStart + ((value - min) / span) * pixelLength,
    // Snapping to short decimals keeps the service's arithmetic exact, and the formulas readable.
    fromPixel: (pixel) => {
      const fraction = Math.min(Math.max((pixel - pixelStart) / pixelLength, 0.02), 0.98);
      return multiplyStep(Math.round((min + fraction * span) / snapStep), snapStep);
    },
  };
}

function computeExtent(values) {
  if (!values.length) return { center: 0, span: 6 };
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const span = max - min || Math.abs(min) || 1;
  const paddingFactor = values.length <= 4 ? 2.4 : 1.35;
  return { center: min / 2 + max / 2, span: Math.max(span * paddingFactor, Math.abs(min) * 1e-6) };
}

export function fitViewport(points) {
  const { left, top, width, height } = PLOT_AREA;
  const [x, y] = [0, 1].map((column) => computeExtent(points.map((point) => point[column])));
  const unitsPerPixel = [x.span / width, y.span / height];
  const hasEqualScales = Math.max(...unitsPerPixel) <= MAX_ASPECT_RATIO * Math.min(...unitsPerPixel);
  if (hasEqualScales) unitsPerPixel.fill(Math.max(...unitsPerPixel));
  const xAxis = createAxis(x.center, unitsPerPixel[0] * width, left, width);
  const yAxis = createAxis(y.center, unitsPerPixel[1] * height, top + height, -height);
  return {
    xAxis,
    yAxis,
    hasEqualScales,
    center: [xAxis.fromPixel(left + width / 2), yAxis.fromPixel(top + height / 2)],
    toPixels: ([x1, x2]) => [xAxis.toPixel(x1), yAxis.toPixel(x2)],
    containsPoint: ([x1, x2]) => xAxis.min <= x1 && x1 <= xAxis.max && yAxis.min <= x2 && x2 <= yAxis.max,
  };
}
