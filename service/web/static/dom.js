// DOM helpers. Elements are built from nodes and strings, never from markup, which prevents HTML injection.

export const getElement = (id) => document.getElementById(id);

function populateElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const createHtml = (tag, attributes = {}, ...children) =>
  populateElement(document.createElement(tag), attributes, children);

export const createSvg = (tag, attributes = {}, ...children) =>
  populateElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const createParagraph = (...children) => createHtml("p", {}, ...children);

export const createTableRow = (heading, ...cells) =>
  createHtml("tr", {}, createHtml("th", { scope: "row" }, heading), ...cells.map((cell) => createHtml("td", {}, cell)));

export const createTableHead = (...headings) =>
  createHtml("thead", {}, createHtml("tr", {}, ...headings.map((text) => createHtml("th", { scope: "col" }, text))));

/** Converts the backtick-quoted option names in a service message to <code> elements. */
export const renderInlineCode = (message) =>
  message.split("`").map((part, index) => (index % 2 ? createHtml("code", {}, part) : part));

export function setOptions(select, labels, selectedIndex) {
  select.replaceChildren(...labels.map((label, index) => new Option(label, index)));
  select.selectedIndex = selectedIndex;
}

export function onSubmit(form, handler) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handler(form.elements);
  });
}
