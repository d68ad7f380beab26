// Formats numbers, vectors and points in mathematical notation.

export const formatNumber = (value, digits = 7) => String(Number(value.toPrecision(digits))).replace(/^-/, "−");

/** Parenthesizes a negative value, for use in a product. */
export const formatFactor = (value) => (value < 0 ? `(${formatNumber(value)})` : formatNumber(value));

export const formatVector = (values) => `[${values.map((value) => formatNumber(value)).join(", ")}]`;

export const formatPoint = ([x, y]) => `(${formatNumber(x)}, ${formatNumber(y)})`;

/** Uses enough decimal places to distinguish `angle` from 90°. */
export function formatAngle(angle) {
  if (angle === null) return "none";
  const decimalPlaces = [1, 2, 3, 4, 5, 6].find((digits) => Number(angle.toFixed(digits)) !== 90) ?? 1;
  return `${angle.toFixed(decimalPlaces)}°`;
}

export const formatInteger = (value) => value.toLocaleString("en");

export const formatCount = (count, noun) => `${formatInteger(count)} ${noun}${count === 1 ? "" : "s"}`;

export const formatList = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

export const getColorName = (sign) => (sign > 0 ? "red" : "blue");
