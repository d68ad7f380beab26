// The Points form: the keyboard equivalent of pointer.js, with unlimited precision.

import { getElement, setOptions } from "./dom.js";
import { formatPoint, getColorName } from "./format.js";

const form = getElement("editor");
const { point: pointSelect, x, y, sign, add, discard, clear } = form.elements;
const fields = [x, y, sign];

export function renderPointEditor(points, selectedRow) {
  const labels = points.map((point, row) => `${row + 1}: ${getColorName(point[2])} at ${formatPoint(point)}`);
  setOptions(pointSelect, labels, selectedRow);
  fields.forEach((field, index) => (field.value = points[selectedRow]?.[index] ?? ""));
  for (const field of [pointSelect, ...fields]) field.disabled = !points.length;
}

/** `actions` has `addPoint(point)`, `removePoint(row)`, `selectPoint(row)`, `replacePoint(row, point)` and `clearPoints()`. */
export function bindPointEditor(getViewport, actions) {
  pointSelect.addEventListener("change", () => actions.selectPoint(pointSelect.selectedIndex));
  for (const field of fields) {
    field.addEventListener("change", () => {
      if (form.reportValidity()) actions.replacePoint(pointSelect.selectedIndex, fields.map(({ value }) => Number(value)));
    });
  }
  add.addEventListener("click", () => {
    actions.addPoint([...getViewport().center, Number(sign.value) || 1]);
    x.select();
    x.focus();
  });
  discard.addEventListener("click", () => actions.removePoint(pointSelect.selectedIndex));
  clear.addEventListener("click", actions.clearPoints);
}
