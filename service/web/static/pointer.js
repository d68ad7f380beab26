// Adds, drags and removes points by mouse or touch.

import { getElement } from "./dom.js";

const DRAG_THRESHOLD_PIXELS = 4; // A press that moves less than this is a click.

/** `actions` has `addPoint(point)`, `removePoint(row)`, `selectPoint(row)`, `dragPoint(row, coordinates)` and `dropPoint()`. */
export function bindPointerEvents(getViewport, actions) {
  const plane = getElement("plane");
  let press = null;

  function getCoordinates({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(plane.getScreenCTM().inverse());
    return [getViewport().xAxis.fromPixel(x), getViewport().yAxis.fromPixel(y)];
  }

  plane.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const point = event.target.closest(".point");
    press = { row: point && Number(point.dataset.row), x: event.clientX, y: event.clientY, hasMoved: false };
    plane.setPointerCapture(event.pointerId);
  });

  plane.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    press.hasMoved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_THRESHOLD_PIXELS;
    if (press.hasMoved && press.row !== null) actions.dragPoint(press.row, getCoordinates(event));
  });

  function handleRelease(event) {
    if (!press || !event.isPrimary) return;
    const { row, hasMoved } = press;
    const tool = getElement("tool").elements.tool.value;
    press = null;
    if (hasMoved && row !== null) actions.dropPoint();
    else if (hasMoved || event.type === "pointercancel") return;
    else if (row !== null) (tool === "remove" ? actions.removePoint : actions.selectPoint)(row);
    else if (tool !== "remove") actions.addPoint([...getCoordinates(event), Number(tool)]);
  }
  plane.addEventListener("pointerup", handleRelease);
  plane.addEventListener("pointercancel", handleRelease);

  // A touch on a point drags it. A touch elsewhere scrolls the page.
  getElement("points").addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
}
