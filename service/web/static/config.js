// A config holds the points and the training options. It is encoded in share links and in /train requests.

// With these limits, one response holds the full history, or all the steps of any epoch.
export const PAGE_SIZE = 1000;
export const MAX_POINTS = PAGE_SIZE;
export const MAX_EPOCHS = PAGE_SIZE;

// These keys are the share-link format: renaming one breaks existing links.
export const DEFAULT_CONFIG = {
  points: [], // Each is [x, y, sign].
  w1: 0,
  w2: 0,
  bias: 0,
  rate: 1, // learning_rate
  cap: 50, // max_epochs
  tie: "positive",
  degree: 1,
  names: ["x₁", "x₂"],
  classes: [-1, 1],
};

/** Returns the exponents of x₁ and x₂ for each weight, in the service's feature order. */
export function listExponents(degree) {
  const exponents = [];
  for (let termDegree = 1; termDegree <= degree; termDegree++) {
    for (let exponent = 0; exponent <= termDegree; exponent++) exponents.push([termDegree - exponent, exponent]);
  }
  return exponents;
}

export const getInitialModel = (config) => ({
  weights: listExponents(config.degree).map((_, index) => [config.w1, config.w2][index] ?? 0),
  bias: config.bias,
});

export const isEqual = (left, right) => JSON.stringify(left) === JSON.stringify(right);

/** Omits the fields that equal the service's defaults. */
export function buildTrainBody(config) {
  const getOverride = (field) => (isEqual(config[field], DEFAULT_CONFIG[field]) ? undefined : config[field]);
  return {
    X: config.points.map((point) => point.slice(0, 2)),
    y: config.points.map(([, , sign]) => config.classes[sign > 0 ? 1 : 0]),
    classes: getOverride("classes"),
    feature_names: getOverride("names"),
    initial_weights: config.w1 || config.w2 ? getInitialModel(config).weights : undefined,
    initial_bias: getOverride("bias"),
    learning_rate: getOverride("rate"),
    tie: getOverride("tie"),
    degree: getOverride("degree"),
    max_epochs: config.cap,
  };
}
