"""The playground's list of stored models, and its API key form."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.forked_node import ForkedNode


def expand_model_row(page_object, name):
    row = page_object.page.locator("details", has_text=name)
    page_object.page.locator("#model-list").scroll_into_view_if_needed()
    row.locator("summary").click()
    return row


def expect_both_plots(row):
    expect(row.locator("img")).to_have_count(2)
    for plot in row.locator("img").all():
        expect(plot).not_to_have_js_property("naturalWidth", 0)


def test_nothing_is_stored_until_it_is_saved(playground, sqlite_node):
    def fetch_newest_ids():
        return [model["id"] for model in sqlite_node.http.get("/models?limit=1").json()["items"]]

    before = fetch_newest_ids()
    playground.upload_csv("1,2,0\n3,4,1\n")
    playground.click_buttons("Put on the plane", "AND", "Run to end")
    playground.expect_text("#run-summary", "Converged")
    assert fetch_newest_ids() == before

    playground.page.get_by_label("Model name").fill("from-the-page")
    playground.click_buttons("Save model")
    playground.expect_text("#share-status", "Saved as from-the-page:1")
    assert sqlite_node.http.get("/models/from-the-page").json()["weights"] == [2, 1]
    row = expand_model_row(playground, "from-the-page:1")
    expect_both_plots(row)
    expect(row.locator("tbody td:nth-child(2)")).to_have_text(["2", "3", "3", "2", "1", "0"])


def test_imported_and_multiclass_models_expand_to_their_details(playground, sqlite_node):
    imported = {"weights": [1], "bias": 0, "classes": [0, 1], "name": "page-imported"}
    assert sqlite_node.http.post("/models", json=imported).is_success
    sqlite_node.train(X=np.eye(3).tolist(), y=["a", "b", "c"], degree=2, name="page-wide")
    expect(expand_model_row(playground, "page-imported")).to_contain_text("no run to show")
    multiclass_row = expand_model_row(playground, "page-wide")
    expect(multiclass_row.get_by_label("Up").locator("option")).to_have_count(3)
    with playground.page.expect_response(
        re.compile(r"boundary\.svg\?features=0,2")
    ) as response_info:
        multiclass_row.get_by_label("Up").select_option("2")
    assert response_info.value.ok
    expect_both_plots(multiclass_row)


def test_a_running_models_progress_is_polled(playground, sqlite_node):
    rng = np.random.default_rng(0)
    noise = {"X": rng.random((3000, 20)).tolist(), "y": rng.integers(0, 2, 3000).tolist()}
    model = sqlite_node.train(wait=0, **noise, max_epochs=10**6, name="page-long")
    try:
        row = expand_model_row(playground, "page-long")
        epoch = row.locator("progress").get_attribute("value")
        expect(row.locator("progress")).not_to_have_attribute("value", epoch)
    finally:
        sqlite_node.http.post(f"/models/{model['id']}/cancel")
    expect(row.locator(".badge")).to_have_text("cancelled")


def test_an_api_key_is_requested_and_omitted_from_the_link_and_the_command(open_page, tmp_path):
    with ForkedNode(f"sqlite:///{tmp_path / 'keyed.sqlite'}", tmp_path, train_workers=0) as node:
        key = node.create_key()["Authorization"].removeprefix("Bearer ")
        page_object = open_page(node.url)
        page_object.expected_statuses = [401]
        page_object.expect_text("#key-reason", "needs a key")
        for attempt in "mistyped", key:
            page_object.page.get_by_label("Key", exact=True).fill(attempt)
            page_object.click_buttons("Use key")
            if attempt != key:
                page_object.expect_text("#key-reason", "unknown")
        page_object.click_buttons("Run to end", "Save model")
        page_object.expect_text("#run-summary", "Converged")
        expect_both_plots(expand_model_row(page_object, "converged"))
        expect(page_object.page.locator("#key")).to_be_hidden()
        page_object.expect_text("#curl", "Bearer $KEY")
        assert key not in page_object.page.url + page_object.page.content()
        assert not any(key in request.url for request in page_object.requests)
        page_object.page.close()
