// Trains a config on the service without saving it, and fetches its updates on demand.

import { trainModel } from "./api.js";
import { PAGE_SIZE, buildTrainBody, getInitialModel } from "./config.js";

const requestRun = (config, include, stepsAfter = 0) =>
  trainModel({ ...buildTrainBody(config), save: false, include }, { updated: true, limit: PAGE_SIZE, steps_after: stepsAfter });

export async function fetchRun(config) {
  const model = await requestRun(config, ["history", "steps", "separability"]);
  const mistakes = model.history.items.map((epoch) => epoch.mistakes);
  const pages = [{ offset: 0, steps: model.steps.items }];

  /** `updateNumber` is 1-based. With two classes, each mistake is one update. */
  async function getUpdate(updateNumber) {
    let page = pages.find(({ offset, steps }) => offset < updateNumber && updateNumber <= offset + steps.length);
    if (!page) {
      let [epochCount, offset] = [0, 0];
      while (offset + mistakes[epochCount] < updateNumber) offset += mistakes[epochCount++];
      page = { offset, steps: (await requestRun(config, ["steps"], epochCount * config.points.length)).steps.items };
      pages.push(page);
    }
    return page.steps[updateNumber - page.offset - 1];
  }

  /** Returns the training state after `updateCount` updates. */
  async function getSnapshot(updateCount) {
    const previous = updateCount > 1 ? await getUpdate(updateCount - 1) : getInitialModel(config);
    const step = updateCount ? await getUpdate(updateCount) : null;
    return { updateCount, step, previous, current: step ?? previous, isFinal: updateCount === model.updates };
  }

  return { model, mistakes, getSnapshot };
}
