// HTTP client for the service, and storage of the API key.

import { getElement, onSubmit, renderInlineCode } from "./dom.js";

const STORAGE_KEY = "perceptron-key"; // In session storage, so it expires with the tab.

export const hasApiKey = () => sessionStorage.getItem(STORAGE_KEY) !== null;

export function bindKeyForm(onKeyChange) {
  onSubmit(getElement("key"), ({ key }) => {
    sessionStorage.setItem(STORAGE_KEY, key.value.trim());
    key.value = "";
    getElement("key").hidden = true;
    onKeyChange();
  });
}

/** Returns the Error to throw. A 401 or 403 also opens the key form. */
async function handleErrorResponse(response) {
  const problem = await response.json().catch(() => ({ detail: `The service returned HTTP ${response.status}.` }));
  if (response.status === 401 || response.status === 403) {
    getElement("key-reason").replaceChildren(...renderInlineCode(problem.detail));
    getElement("key").hidden = false;
    return new Error("This needs a key. Enter one at the top of the page.");
  }
  const field = problem.errors?.[0].pointer.slice(1);
  return new Error(field ? `${field}: ${problem.errors[0].detail}` : problem.detail);
}

async function sendRequest(path, { headers = {}, ...options } = {}) {
  if (hasApiKey()) headers.Authorization = `Bearer ${sessionStorage.getItem(STORAGE_KEY)}`;
  const response = await fetch(path, { headers, ...options }).catch(() => {
    throw new Error("The service cannot be reached. Check that it is running, and try again.");
  });
  if (!response.ok) throw await handleErrorResponse(response);
  return response;
}

export const getJson = async (path) => (await sendRequest(path)).json();

export const getBlob = async (path) => (await sendRequest(path)).blob();

/** `payload` is a JSON-serializable body, or a File. */
export async function trainModel(payload, query = {}) {
  const isFile = payload instanceof File;
  const response = await sendRequest(`/train?${new URLSearchParams(query)}`, {
    method: "POST",
    headers: { "Content-Type": isFile ? "text/csv" : "application/json" },
    body: isFile ? payload : JSON.stringify(payload),
  });
  return response.json();
}
