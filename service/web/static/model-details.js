// The expanded view of a stored model: its message, plots and history.

import { getBlob, getJson } from "./api.js";
import { createHtml, createParagraph, createTableHead, createTableRow, renderInlineCode, setOptions } from "./dom.js";
import { formatInteger, formatNumber } from "./format.js";

const MAX_ARRAY_ITEMS = 8;
const EPOCHS_PER_PAGE = 20;

const renderError = (error) => createHtml("p", { class: "alert" }, ...renderInlineCode(error.message));

/** Formats a number or a nested array, with at most MAX_ARRAY_ITEMS items per level. */
function formatTruncated(value) {
  if (!Array.isArray(value)) return formatNumber(value);
  const items = value.slice(0, MAX_ARRAY_ITEMS).map(formatTruncated);
  return `[${items.join(", ")}${value.length > MAX_ARRAY_ITEMS ? ", …" : ""}]`;
}

/** Uses fetch, since an <img> request cannot send the Authorization header. */
async function loadPlot(container, path, alt) {
  container.dataset.path = path;
  let content;
  try {
    content = createHtml("img", { alt, src: URL.createObjectURL(await getBlob(path)) });
    content.addEventListener("load", () => URL.revokeObjectURL(content.src));
  } catch (error) {
    content = renderError(error);
  }
  if (container.dataset.path === path) container.replaceChildren(content);
}

/** Returns the number of input columns, before polynomial expansion. */
function countColumns({ weights, options: { degree } }) {
  const weightCount = Array.isArray(weights[0]) ? weights[0].length : weights.length;
  const countTerms = (n) => [n, (n * (n + 3)) / 2, ((n + 1) * (n + 2) * (n + 3)) / 6 - 1][degree - 1];
  let columnCount = 1;
  while (countTerms(columnCount) < weightCount) columnCount++;
  return columnCount;
}

function renderBoundaryPlot(model) {
  const container = createHtml("div", { class: "plot" }, "Drawing…");
  const loadBoundary = (query = "") =>
    loadPlot(container, `/models/${model.id}/boundary.svg${query}`, "The training rows and the boundary");
  loadBoundary();
  const names = model.feature_names ?? Array.from({ length: countColumns(model) }, (_, column) => `feature ${column}`);
  if (names.length <= 2) return container;
  const [xSelect, ySelect] = [createHtml("select"), createHtml("select")];
  setOptions(xSelect, names, 0);
  setOptions(ySelect, names, 1);
  const axisFields = createHtml(
    "div",
    { class: "fields" },
    createHtml("label", {}, "Across", xSelect),
    createHtml("label", {}, "Up", ySelect),
  );
  axisFields.addEventListener("change", () => loadBoundary(`?features=${[...new Set([xSelect.value, ySelect.value])]}`));
  return createHtml("div", {}, container, axisFields);
}

function renderHistoryTable(model) {
  const [body, moreButton] = [createHtml("tbody"), createHtml("button", { hidden: "" }, "More epochs")];
  const table = createHtml("table", {}, createTableHead("epoch", "mistakes", "weights", "bias"), body);
  let nextUrl = `/models/${model.id}/history?limit=${EPOCHS_PER_PAGE}`;
  async function loadNextPage() {
    const requestedUrl = nextUrl;
    try {
      const page = await getJson(requestedUrl);
      if (requestedUrl !== nextUrl) return;
      for (const { epoch, mistakes, weights, bias } of page.items) {
        body.append(createTableRow(formatInteger(epoch), formatInteger(mistakes), formatTruncated(weights), formatTruncated(bias)));
      }
      nextUrl = page.next;
      moreButton.hidden = !nextUrl;
    } catch (error) {
      table.after(renderError(error));
    }
  }
  moreButton.addEventListener("click", loadNextPage);
  loadNextPage();
  return createHtml("div", { class: "history", tabindex: 0, role: "region", "aria-label": "History" }, table, moreButton);
}

export function renderModelDetails(model) {
  if (model.state !== "finished") {
    const placeholder = model.progress ? "Its history and plots appear when the run ends." : "It has no history.";
    return [createParagraph(...renderInlineCode(model.error ?? placeholder))];
  }
  const weights = createHtml("p", { class: "formula" }, `w = ${formatTruncated(model.weights)}, b = ${formatTruncated(model.bias)}`);
  if (model.status === null) return [createParagraph("Its weights were imported, so it has no run to show."), weights];
  const historyPlot = createHtml("div", { class: "plot" }, "Drawing…");
  loadPlot(historyPlot, `/models/${model.id}/history.svg`, "The mistakes in each epoch");
  return [
    createParagraph(...renderInlineCode(model.message)),
    weights,
    createHtml("div", { class: "plots" }, renderBoundaryPlot(model), historyPlot),
    renderHistoryTable(model),
  ];
}
