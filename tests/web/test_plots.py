import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

from service.features.encoder import Encoder
from service.features.polynomial import count_features
from service.learning.model import Model
from service.learning.replay import Trace
from service.web.plots import regions
from service.web.plots.boundary import plot_boundary
from service.web.plots.history import plot_history
from tests.problems import create_problem

AND = {"X": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": [0, 0, 0, 1]}
XOR = AND | {"y": [0, 1, 1, 0]}
THREE_FEATURES = {"X": [[0, 5, 100], [1, 6, 300]], "y": [0, 1], "feature_names": ["a", "b", "c"]}
MAX_SVG_BYTES = 300_000
SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"


def fetch_plot(node, model, plot="boundary", **query):
    return node.http.get(f"/models/{model['id']}/{plot}.svg", params=query)


def parse_svg(response):
    assert (response.status_code, response.headers["content-type"][:13]) == (200, "image/svg+xml")
    return ElementTree.fromstring(response.content)


def get_texts(plot):
    return [text.text for text in plot.iter(f"{SVG_NAMESPACE}text")]


def get_group_ids(plot):
    ids = (group.get("id", "") for group in plot.iter(f"{SVG_NAMESPACE}g"))
    return {name for name in ids if re.fullmatch(r"(region|edge)-\d+|misclassified", name)}


def create_random_model(rng, class_count, column_count, degree):
    shape = 1 if class_count == 2 else class_count, count_features(column_count, degree) + 1
    vectors = rng.normal(size=shape)
    encoder = Encoder(column_count, degree=degree)
    return Model(encoder, vectors, None, list(range(class_count)), "positive")


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("class_count", [2, 3, 14])
@pytest.mark.parametrize("columns", [[0, 1], [3, 1], [2]])
def test_a_class_is_shaded_exactly_where_it_is_predicted(degree, class_count, columns):
    rng = np.random.default_rng(degree)
    model, center = create_random_model(rng, class_count, 4, degree), rng.normal(size=4)
    limits = dict(zip(columns, [(-3.0, 2.0), (-1.0, 4.0)], strict=False))
    rows = np.tile(center, (regions.GRID_SIZE, regions.GRID_SIZE, 1))
    grids = np.meshgrid(
        *(np.linspace(*axis_limits, regions.GRID_SIZE) for axis_limits in limits.values())
    )
    for column, grid in zip(columns, grids, strict=True):
        rows[..., column] = grid
    predicted = model.predict(rows.reshape(-1, 4))[0].reshape(rows.shape[:2])
    margins = regions.compute_margins(model, center, limits, list(range(class_count))[:10])
    assert len(margins) == min(class_count, 10)
    for index, margin in margins.items():
        assert np.array_equal(margin > 0, predicted == index)


BOTH_REGIONS = {"region-0", "region-1", "edge-0", "edge-1"}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (AND, BOTH_REGIONS),
        (XOR, BOTH_REGIONS | {"misclassified"}),
        (XOR | {"degree": 2}, BOTH_REGIONS),
        ({"X": [[1], [2], [3]], "y": [0, 1, 0], "degree": 3}, BOTH_REGIONS),
        ({"X": [[-1e140, 0], [1e140, 1]], "y": [0, 1]}, BOTH_REGIONS),
        ({"X": [[1, 2]], "y": [1]}, {"region-1"}),
        ({"X": [[1, 2]], "y": [-1], "tie": "negative"}, {"region-0"}),
        ({"X": [[0, 0]], "y": [0], "classes": [0, 1, 2], "multiclass": "argmax"}, {"region-0"}),
        ({"X": [[1e-320, 1e18], [0, 1e18 + 128]], "y": [1, 1]}, {"region-1"}),
    ],
)
def test_regions_and_misclassified_rows_match_the_predictions(sqlite_node, body, expected):
    assert get_group_ids(parse_svg(fetch_plot(sqlite_node, sqlite_node.train(**body)))) == expected


@pytest.mark.parametrize("features", ["c,a", "2,0", "c, 0"])
def test_features_are_selected_by_name_or_index(sqlite_node, features):
    texts = get_texts(
        parse_svg(fetch_plot(sqlite_node, sqlite_node.train(**THREE_FEATURES), features=features))
    )
    assert texts.index("300") < texts.index("c") < texts.index("1.0") < texts.index("a")
    assert "b" not in texts
    assert any("held at the mean" in text for text in texts)


@pytest.mark.parametrize("features", ["a,z", "0,3", "a,0", "a,b,c", ""])
def test_invalid_features_are_rejected_with_a_pointer(sqlite_node, features):
    response = fetch_plot(sqlite_node, sqlite_node.train(**THREE_FEATURES), features=features)
    assert (response.status_code, response.json()["errors"][0]["pointer"]) == (422, "/features")


def test_names_and_labels_are_escaped(sqlite_node):
    names, labels = ["</text><script>alert(1)</script>", r"$\frac{$ 身長"], ["_a $x$", "b\x01c"]
    model = sqlite_node.train(X=[[0, 0], [1, 1]], y=labels, feature_names=names)
    response = fetch_plot(sqlite_node, model)
    assert {*names, "_a $x$", "b c"} <= set(get_texts(parse_svg(response)))
    assert b"<script" not in response.content
    policy = response.headers["content-security-policy"]
    assert policy == "default-src 'none'; style-src 'unsafe-inline'; sandbox"


@pytest.mark.parametrize("plot", ["boundary", "history"])
def test_an_imported_model_has_no_plots(sqlite_node, plot):
    model = sqlite_node.http.post("/models", json={"weights": [1], "bias": 0, "classes": [0, 1]})
    assert fetch_plot(sqlite_node, model.json(), plot).status_code == 409


def test_history_plots_each_epochs_mistakes(sqlite_node):
    plot = parse_svg(fetch_plot(sqlite_node, sqlite_node.train(**AND), "history"))
    markers = plot.find(f".//{SVG_NAMESPACE}g[@id='mistakes']").iter(f"{SVG_NAMESPACE}use")
    y_pixels = np.array([float(marker.get("y")) for marker in markers])
    assert (y_pixels[-1] - y_pixels) / (y_pixels[-1] - y_pixels[-2]) == pytest.approx(
        [2, 3, 3, 2, 1, 0]
    )


def test_history_extends_a_cycle_to_max_epochs(sqlite_node):
    texts = get_texts(
        parse_svg(fetch_plot(sqlite_node, sqlite_node.train(**XOR, max_epochs=10**6), "history"))
    )
    assert {"Oscillating. Epochs: 1,000,000. Updates: 3,999,998.", "cycle of period 1"} < set(texts)


def test_history_size_is_bounded_for_a_million_epochs():
    trace = Trace(np.random.default_rng(0).integers(0, 10**6, 10**6))
    assert len(plot_history(trace, 10**6, "oscillating")) < MAX_SVG_BYTES


@pytest.mark.parametrize("class_count", [2, 10, 1000])
def test_boundary_size_is_bounded_for_many_rows_and_cubic_boundaries(class_count):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100_000, 2)) / 2, rng.integers(0, class_count, 100_000).tolist()
    problem = create_problem(X, y)
    plot = plot_boundary(problem, create_random_model(rng, class_count, 2, 3), [0, 1])
    assert len(plot) < MAX_SVG_BYTES
    assert b"of 100,000 rows" in plot


def test_concurrent_plots_equal_sequential_plots(sqlite_node):
    models = [sqlite_node.train(**AND), sqlite_node.train(**XOR, degree=2)]
    sequential = [fetch_plot(sqlite_node, model).content for model in models]
    with ThreadPoolExecutor(6) as executor:
        assert (
            list(executor.map(lambda model: fetch_plot(sqlite_node, model).content, models * 3))
            == sequential * 3
        )
