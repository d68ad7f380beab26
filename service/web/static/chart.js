// Bar chart of mistakes per epoch, up to the current update.

import { createSvg, getElement } from "./dom.js";
import { formatInteger } from "./format.js";
import { roundUpStep } from "./viewport.js";

const MARGIN = { left: 34, right: 14, top: 18, bottom: 20 };
const MAX_LABELED_BARS = 20;
const MAX_ARIA_VALUES = 50;
const chart = getElement("chart");
let state = null;

function truncateMistakes(mistakes, { updateCount, isFinal }) {
  if (isFinal) return mistakes;
  const counts = [];
  for (let remaining = updateCount; remaining > 0; remaining -= counts.at(-1)) {
    counts.push(Math.min(remaining, mistakes[counts.length]));
  }
  return counts;
}

function createChartElements({ mistakes, model: { cycle } }, counts, isFinal) {
  const { width, height } = chart.getBoundingClientRect();
  const [epochCount, maxCount, baseline] = [mistakes.length, Math.max(1, ...mistakes), height - MARGIN.bottom];
  const bandWidth = (width - MARGIN.left - MARGIN.right) / epochCount;
  const scaleX = (epoch) => MARGIN.left + (epoch - 0.5) * bandWidth;
  const scaleY = (count) => baseline - (count / maxCount) * (baseline - MARGIN.top);
  const barWidth = bandWidth < 4 ? bandWidth : Math.min(0.72 * bandWidth, 56);
  const tickStep = roundUpStep(Math.max(1, 44 / bandWidth));
  const showsCycle = isFinal && cycle;

  const elements = [0, maxCount].flatMap((count) => [
    createSvg("path", { class: "grid", d: `M${MARGIN.left} ${scaleY(count)}H${width - MARGIN.right}` }),
    createSvg("text", { x: MARGIN.left / 2 - 2, y: scaleY(count) + 4 }, count),
  ]);
  for (let epoch = tickStep; epoch <= epochCount; epoch += tickStep) {
    elements.push(createSvg("text", { x: scaleX(epoch), y: height - 3 }, formatInteger(epoch)));
  }
  counts.forEach((count, index) => {
    const className = showsCycle && index >= cycle.start_epoch ? "bar cycle" : "bar";
    const [x, y] = [scaleX(index + 1), scaleY(count)];
    elements.push(createSvg("rect", { class: className, x: x - barWidth / 2, y, width: barWidth, height: baseline - y }));
    if (epochCount <= MAX_LABELED_BARS) elements.push(createSvg("text", { class: "bar-label", x, y: y - 4 }, count));
  });
  if (showsCycle && epochCount > MAX_LABELED_BARS) {
    elements.push(createSvg("text", { class: "cycle", x: width - MARGIN.right, y: 12 }, `cycle of period ${cycle.period}`));
  }
  return elements;
}

function drawChart() {
  const counts = state ? truncateMistakes(state.run.mistakes, state.snapshot) : [];
  chart.replaceChildren(...(state ? createChartElements(state.run, counts, state.snapshot.isFinal) : []));
  const description = counts.slice(0, MAX_ARIA_VALUES).join(", ") + (counts.length > MAX_ARIA_VALUES ? ", …" : "");
  chart.ariaLabel = `Mistakes per epoch: ${description || "none yet"}`;
}

export function updateChart(run, snapshot) {
  state = run && { run, snapshot };
  drawChart();
}

new ResizeObserver(drawChart).observe(chart);
