// The CSV dialog. The service parses the file: the steps of one unsaved epoch contain its rows.

import { trainModel } from "./api.js";
import { DEFAULT_CONFIG, MAX_EPOCHS, MAX_POINTS, PAGE_SIZE } from "./config.js";
import { getElement, onSubmit, renderInlineCode, setOptions } from "./dom.js";
import { formatCount, formatInteger } from "./format.js";

async function parseTable(file, queryString) {
  const params = Object.fromEntries(new URLSearchParams(queryString.trim()));
  const model = await trainModel(file, { ...params, save: false, max_epochs: 1, include: "steps", limit: PAGE_SIZE });
  const { rows: rowCount, features: featureCount } = model.data;
  if (rowCount > MAX_POINTS) {
    const [actual, limit] = [rowCount, MAX_POINTS].map(formatInteger);
    throw new Error(`The file has ${actual} rows, and the plane's limit is ${limit}. Send it to \`/train\` instead.`);
  }
  if (model.steps.next) throw new Error("The file has too many columns. Select two, as in `features=0,1`.");
  if (featureCount < 2) throw new Error("The file has one feature, and the plane needs two.");
  const names = model.feature_names ?? Array.from({ length: featureCount }, (_, column) => `feature ${column}`);
  return { ...model.data, names, classes: model.classes, steps: model.steps.items };
}

function buildConfig({ names, classes, steps }, xColumn, yColumn, positiveIndex) {
  const positive = classes[positiveIndex];
  return {
    ...DEFAULT_CONFIG,
    cap: MAX_EPOCHS,
    points: steps.map(({ x, label }) => [x[xColumn], x[yColumn], label === positive ? 1 : -1]),
    names: [names[xColumn], names[yColumn]],
    classes: classes.length === 2 ? [classes[1 - positiveIndex], positive] : [`not ${positive}`, `${positive}`],
  };
}

export function bindCsvDialog(onImport) {
  const [fileForm, columnForm] = [getElement("csv-file"), getElement("csv-columns")];
  const [errorText, statusText] = [getElement("csv-error"), getElement("csv-status")];
  let latestRequest, table;

  function showColumnForm() {
    const { rows, names, classes, dropped_rows: droppedCount } = table;
    setOptions(columnForm.elements.x, names, 0);
    setOptions(columnForm.elements.y, names, 1);
    setOptions(columnForm.elements.positive, classes, classes.length === 2 ? 1 : 0);
    const status = `Read ${formatCount(rows, "row")}, ${formatCount(names.length, "feature")} and ${classes.length} classes.`;
    statusText.textContent = droppedCount ? `${status} Dropped ${formatCount(droppedCount, "row")}.` : status;
    columnForm.hidden = false;
  }

  async function loadFile() {
    const { file, query } = fileForm.elements;
    columnForm.hidden = true;
    errorText.textContent = statusText.textContent = "";
    const request = (latestRequest = file.files[0] && parseTable(file.files[0], query.value));
    try {
      const result = await request;
      if (!result || request !== latestRequest) return;
      table = result;
      showColumnForm();
    } catch (error) {
      if (request === latestRequest) errorText.replaceChildren(...renderInlineCode(error.message));
    }
  }

  getElement("open-csv").addEventListener("click", () => getElement("csv").showModal());
  fileForm.addEventListener("change", loadFile);
  fileForm.addEventListener("submit", (event) => event.preventDefault());
  onSubmit(columnForm, ({ x, y, positive }) => {
    if (x.value === y.value) {
      errorText.textContent = "Select two different features.";
      return;
    }
    errorText.textContent = "";
    getElement("csv").close();
    onImport(buildConfig(table, x.selectedIndex, y.selectedIndex, positive.selectedIndex));
  });
}
