// Playback controls: Train, Back, Play, Run to end and Restart.

import { getElement } from "./dom.js";
import { fetchRun } from "./run.js";

const PLAY_INTERVAL_MILLISECONDS = 900;

/** Calls `onSnapshot(run, snapshot)` or `onError(error)` after each seek. Returns a function that loads a config. */
export function createPlayer(onSnapshot, onError) {
  let activeSession, timer;

  // Unlike `disabled`, `ariaDisabled` keeps the keyboard focus on the button.
  function enableButtons(canGoBack, canGoForward) {
    for (const id of ["back", "restart"]) getElement(id).ariaDisabled = !canGoBack;
    for (const id of ["train", "play", "finish"]) getElement(id).ariaDisabled = !canGoForward;
  }

  function pausePlayback() {
    timer = clearInterval(timer);
    getElement("play").textContent = "Play";
  }

  async function seekUpdate(offset) {
    const session = activeSession;
    if (!session.config.points.length) return;
    try {
      const run = await (session.run ??= fetchRun(session.config));
      session.targetUpdate = Math.min(Math.max(session.targetUpdate + offset, 0), run.model.updates);
      const snapshot = await run.getSnapshot(session.targetUpdate);
      if (session !== activeSession || snapshot.updateCount !== session.targetUpdate) return; // Stale response.
      session.renderedUpdate = snapshot.updateCount;
      enableButtons(snapshot.updateCount > 0, !snapshot.isFinal);
      if (snapshot.isFinal) pausePlayback();
      onSnapshot(run, snapshot);
    } catch (error) {
      if (session !== activeSession) return;
      Object.assign(session, { run: null, targetUpdate: session.renderedUpdate }); // The next click retries.
      pausePlayback();
      onError(error);
    }
  }

  for (const [id, offset] of Object.entries({ train: 1, back: -1, finish: Infinity, restart: -Infinity })) {
    getElement(id).addEventListener("click", () => {
      pausePlayback();
      seekUpdate(offset);
    });
  }
  getElement("play").addEventListener("click", () => {
    if (timer || getElement("play").ariaDisabled === "true") return pausePlayback();
    timer = setInterval(seekUpdate, PLAY_INTERVAL_MILLISECONDS, 1);
    getElement("play").textContent = "Pause";
    seekUpdate(1);
  });

  return (config) => {
    activeSession = { config, run: null, targetUpdate: 0, renderedUpdate: 0 };
    pausePlayback();
    enableButtons(false, config.points.length > 0);
    seekUpdate(0);
  };
}
