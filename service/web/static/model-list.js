// The list of stored models, polled while it is visible.

import { getJson } from "./api.js";
import { createHtml, getElement } from "./dom.js";
import { formatCount, formatInteger } from "./format.js";
import { renderModelDetails } from "./model-details.js";

const FIRST_PAGE_URL = "/models?limit=10";
const POLL_MILLISECONDS = { busy: 700, idle: 4000 };

const rowsById = new Map(); // Rows are reused across refreshes, to keep their open state and focus.
let [pageUrl, nextPageUrl, timer, isInViewport] = [FIRST_PAGE_URL, null, null, false];

function renderProgress({ progress, epochs, updates, state }) {
  if (progress) {
    const { epoch, max_epochs: max } = progress;
    return [createHtml("progress", { value: epoch, max }), ` epoch ${formatInteger(epoch)} of ${formatInteger(max)}`];
  }
  if (state !== "finished") return [];
  return [epochs === null ? "imported weights" : `${formatCount(epochs, "epoch")}, ${formatCount(updates, "update")}`];
}

function createRow() {
  const [summary, body] = [createHtml("summary"), createHtml("div")];
  const row = { summary, element: createHtml("details", {}, summary, body) };
  row.renderDetails = () => row.element.open && body.replaceChildren(...renderModelDetails(row.model));
  row.element.addEventListener("toggle", row.renderDetails);
  return row;
}

function renderRow(model) {
  if (!rowsById.has(model.id)) rowsById.set(model.id, createRow());
  const row = rowsById.get(model.id);
  const hasStateChanged = row.model?.state !== model.state;
  row.model = model;
  if (!hasStateChanged && !model.progress) return row.element;
  const status = model.status ?? model.state;
  row.summary.replaceChildren(
    createHtml("b", {}, model.version ? `${model.name}:${model.version}` : (model.name ?? model.id)),
    createHtml("span", { class: `badge ${status}` }, status),
    createHtml("span", {}, ...renderProgress(model)),
    createHtml("time", { class: "hint" }, new Date(model.created_at).toLocaleString()),
  );
  if (hasStateChanged) row.renderDetails();
  return row.element;
}

function renderList({ items, next }) {
  for (const [id, row] of rowsById) {
    if (items.some((model) => model.id === id)) continue;
    row.element.remove();
    rowsById.delete(id);
  }
  const list = getElement("models");
  items.map(renderRow).forEach((element, index) => {
    if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
  });
  nextPageUrl = next;
  getElement("older").hidden = !nextPageUrl;
  getElement("newest").hidden = pageUrl === FIRST_PAGE_URL;
  getElement("model-list-status").textContent = items.length ? "" : "None yet. Save one above, or send rows to /train.";
}

async function refreshList() {
  const requestedUrl = pageUrl;
  let pollDelay = POLL_MILLISECONDS.idle;
  try {
    const page = await getJson(requestedUrl);
    if (requestedUrl !== pageUrl) return;
    renderList(page);
    if (page.items.some((model) => model.progress)) pollDelay = POLL_MILLISECONDS.busy;
  } catch (error) {
    getElement("model-list-status").textContent = error.message;
  }
  clearTimeout(timer);
  timer = setTimeout(refreshListIfVisible, pollDelay);
}

const refreshListIfVisible = () => isInViewport && !document.hidden && refreshList();

export function loadModelPage(url = FIRST_PAGE_URL) {
  pageUrl = url;
  refreshList();
}

export function bindModelList() {
  getElement("older").addEventListener("click", () => loadModelPage(nextPageUrl));
  getElement("newest").addEventListener("click", () => loadModelPage());
  document.addEventListener("visibilitychange", refreshListIfVisible);
  new IntersectionObserver((entries) => {
    isInViewport = entries.at(-1).isIntersecting;
    refreshListIfVisible();
  }).observe(getElement("model-list"));
}
