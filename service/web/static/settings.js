// The training options form. Its field names are config keys.

import { MAX_EPOCHS } from "./config.js";
import { getElement } from "./dom.js";

const form = getElement("settings");

export function renderSettings(config) {
  for (const field of form.elements) field.value = config[field.name];
}

export function bindSettingsForm(onChange) {
  form.elements.cap.max = MAX_EPOCHS;
  form.addEventListener("change", ({ target: field }) => {
    if (field.reportValidity()) onChange({ [field.name]: field.name === "tie" ? field.value : Number(field.value) });
  });
}
