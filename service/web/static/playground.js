// Entry point: owns the config, and connects the page's components.

import { bindKeyForm } from "./api.js";
import { updateChart } from "./chart.js";
import { DEFAULT_CONFIG, MAX_POINTS, getInitialModel, isEqual } from "./config.js";
import { bindCsvDialog } from "./csv-import.js";
import { createHtml, getElement, renderInlineCode } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { renderIntroduction, renderUpdate } from "./explanation.js";
import { formatInteger, formatNumber, formatVector } from "./format.js";
import { bindModelList, loadModelPage } from "./model-list.js";
import { animateBoundary, drawAxes, drawHighlights, drawPoints, drawSelection } from "./plane.js";
import { createPlayer } from "./player.js";
import { bindPointEditor, renderPointEditor } from "./point-editor.js";
import { bindPointerEvents } from "./pointer.js";
import { bindSettingsForm, renderSettings } from "./settings.js";
import { decodeFragment, encodeFragment } from "./share-link.js";
import { bindSharingControls, renderCurlCommand } from "./sharing.js";
import { renderSummary } from "./summary.js";
import { fitViewport } from "./viewport.js";

let config, viewport, selectedRow;

const setError = (message) => getElement("error").replaceChildren(...renderInlineCode(message));

function renderSnapshot(run, snapshot) {
  const { step, previous, current, isFinal } = snapshot;
  const conflictRows = (isFinal && run.model.separability.rows) || [];
  getElement("weights").replaceChildren(
    createHtml("span", {}, `w = ${formatVector(current.weights)}`),
    " ",
    createHtml("span", {}, `b = ${formatNumber(current.bias)}`),
  );
  getElement("explanation").replaceChildren(
    ...(step ? renderUpdate(config, snapshot, run.model.updates) : isFinal ? [] : renderIntroduction(config)),
  );
  getElement("run-summary").replaceChildren(...(isFinal ? renderSummary(run.model, config, updateConfigAndFocus) : []));
  getElement("run-summary").dataset.status = isFinal ? run.model.status : "";
  if (step) setError("");
  drawHighlights(viewport, config, step?.row, conflictRows);
  animateBoundary(viewport, config, previous, current);
  updateChart(run, snapshot);
}

const resetPlayer = createPlayer(renderSnapshot, (error) => setError(error.message));

function selectPoint(row) {
  selectedRow = Math.min(Math.max(row, 0), config.points.length - 1);
  renderPointEditor(config.points, selectedRow);
  drawSelection(viewport, config.points[selectedRow]);
}

function renderConfig() {
  const formatClass = (index, sign) =>
    isEqual(config.classes, DEFAULT_CONFIG.classes) ? sign : `${config.classes[index]} (${sign})`;
  getElement("red-name").textContent = `▲ ${formatClass(1, "+1")}`;
  getElement("blue-name").textContent = `■ ${formatClass(0, "−1")}`;
  for (const [button, example] of exampleButtons) button.ariaPressed = isEqual(example.points, config.points);
  drawAxes(viewport, config.names);
  drawPoints(viewport, config.points);
  selectPoint(selectedRow);
  renderSettings(config);
  renderCurlCommand(config);
}

/** Any change restarts the run. */
function updateConfig(changes = {}) {
  config = { ...config, ...changes };
  if (!config.points.every(viewport.containsPoint)) viewport = fitViewport(config.points);
  history.replaceState(null, "", encodeFragment(config));
  setError("");
  renderConfig();
  const initialModel = getInitialModel(config);
  renderSnapshot(null, { previous: initialModel, current: initialModel });
  resetPlayer(config);
}

function updateConfigAndFocus(changes) {
  updateConfig(changes);
  getElement("train").focus();
}

function loadConfig(newConfig) {
  [viewport, selectedRow] = [fitViewport(newConfig.points), 0];
  updateConfig(newConfig);
}

function loadConfigFromUrl() {
  const [firstExample] = Object.values(EXAMPLES);
  const urlConfig = location.hash ? decodeFragment(location.hash) : firstExample;
  loadConfig(urlConfig ?? firstExample);
  if (!urlConfig) setError("This link is invalid, so the first example is shown. Ask for the complete link.");
}

let draggedPoints;
const pointActions = {
  selectPoint,
  addPoint(point) {
    if (config.points.length === MAX_POINTS) return setError(`The plane's limit is ${formatInteger(MAX_POINTS)} points.`);
    selectedRow = config.points.length;
    updateConfig({ points: [...config.points, point] });
  },
  removePoint: (row) => updateConfig({ points: config.points.filter((_, index) => index !== row) }),
  replacePoint: (row, point) => updateConfig({ points: config.points.with(row, point) }),
  clearPoints: () => loadConfig({ ...config, points: [], names: DEFAULT_CONFIG.names, classes: DEFAULT_CONFIG.classes }),
  dragPoint(row, coordinates) {
    [selectedRow, draggedPoints] = [row, config.points.with(row, [...coordinates, config.points[row][2]])];
    drawHighlights(viewport, config, undefined, []);
    drawPoints(viewport, draggedPoints);
  },
  dropPoint: () => updateConfig({ points: draggedPoints }),
};

const exampleButtons = new Map(Object.entries(EXAMPLES).map(([name, example]) => [createHtml("button", {}, name), example]));
for (const [button, example] of exampleButtons) button.addEventListener("click", () => loadConfig(example));
getElement("examples").prepend(...exampleButtons.keys());

bindPointerEvents(() => viewport, pointActions);
bindPointEditor(() => viewport, pointActions);
bindSettingsForm(updateConfig);
bindCsvDialog(loadConfig);
bindSharingControls(() => config, loadModelPage);
bindModelList();
bindKeyForm(() => {
  updateConfigAndFocus();
  loadModelPage();
});
addEventListener("hashchange", loadConfigFromUrl);
loadConfigFromUrl();
