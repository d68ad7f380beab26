// Exports a config as a curl command, a link or a stored model.

import { hasApiKey, trainModel } from "./api.js";
import { buildTrainBody } from "./config.js";
import { getElement, onSubmit, renderInlineCode } from "./dom.js";

const quoteForShell = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const setStatus = (message) => getElement("share-status").replaceChildren(...renderInlineCode(message));

export function renderCurlCommand(config) {
  const lines = [
    `curl ${quoteForShell(`${location.origin}/train`)}`,
    ...(hasApiKey() ? ['-H "Authorization: Bearer $KEY"'] : []),
    `-d ${quoteForShell(JSON.stringify({ ...buildTrainBody(config), save: false }))}`,
  ];
  getElement("curl").textContent = lines.join(" \\\n  ");
  setStatus("Nothing is stored until you save.");
}

async function copyText(text, fallbackHint) {
  try {
    await navigator.clipboard.writeText(text);
    setStatus("Copied.");
  } catch {
    setStatus(`The browser denied clipboard access. ${fallbackHint}`);
  }
}

export function bindSharingControls(getConfig, onSaved) {
  getElement("copy-curl").addEventListener("click", () =>
    copyText(getElement("curl").textContent, "Select the command and copy it."),
  );
  getElement("copy-link").addEventListener("click", () => copyText(location.href, "The link is in the address bar."));
  onSubmit(getElement("save"), async ({ model: nameInput }) => {
    try {
      const model = await trainModel({ ...buildTrainBody(getConfig()), name: nameInput.value.trim() || undefined });
      setStatus(`Saved as \`${model.version ? `${model.name}:${model.version}` : model.id}\`.`);
      onSaved();
    } catch (error) {
      setStatus(`Not saved. ${error.message}`);
    }
  });
}
