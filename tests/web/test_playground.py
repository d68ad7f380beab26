"""The playground in a real Chromium. `open_page` also checks the console and every request."""

import json
import math
import re
import subprocess

import pytest
from playwright.sync_api import expect

AND = {"X": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": [-1, -1, -1, 1]}
INJECTION_TEXT = "<img src=x onerror=alert(1)> it's $HOME"


def fetch_updates(node, steps_after=0, **body):
    query = {"updated": True, "limit": 1000, "steps_after": steps_after}
    body |= {"save": False, "include": ["steps"]}
    return node.http.post("/train", params=query, json=body).json()["steps"]["items"]


def test_and_converges_in_eleven_clicks_that_match_the_service_updates(playground, sqlite_node):
    steps = fetch_updates(sqlite_node, **AND)
    assert len(steps) == 11
    playground.click_buttons("AND")
    for update_number, step in enumerate(steps, 1):
        expect(playground.page.locator("#run-summary")).to_be_hidden()
        playground.click_buttons("Train")
        playground.expect_text(
            "#explanation", f"Update {update_number} of 11", f"Point {step['row'] + 1} at"
        )
        playground.expect_weights(step["weights"], step["bias"])
    playground.expect_weights([2, 1], -3)
    playground.expect_text("#run-summary", "Converged after 11 updates", "γ = 0.243", "(R/γ)² = 51")
    expect(playground.page.get_by_label("Mistakes per epoch: 2, 3, 3, 2, 1, 0")).to_be_visible()
    expect(playground.get_button("Train")).to_be_disabled()


def test_an_update_is_highlighted_explained_and_reversible(playground):
    playground.expect_weights([0.2, 0.8], -0.5)
    assert playground.get_shaded_flags()[0]
    playground.click_buttons("Train")
    playground.expect_weights([-1.8, -0.2], -1.5)
    playground.expect_text("#explanation", "(2, 1) is blue", "0.2×2 + 0.8×1 + (−0.5) = 0.7", "−5.3")
    playground.expect_text("#explanation", "72.8°", "156.9°")
    assert not playground.get_shaded_flags()[0]
    expected_transform = playground.page.locator(".point").first.get_attribute("transform")
    expect(playground.page.locator(".misclassified")).to_have_attribute(
        "transform", expected_transform
    )
    playground.click_buttons("Back")
    playground.expect_weights([0.2, 0.8], -0.5)


def test_the_arrow_is_parallel_to_w_and_perpendicular_to_the_boundary(playground):
    page = playground.page
    transform = page.locator("#arrow > g").get_attribute("transform")
    angle = math.radians(float(re.search(r"rotate\((.+)\)", transform)[1]))
    path = page.locator("#boundary").get_attribute("d")
    x1, y1, x2, y2 = map(float, re.findall(r"[\d.]+", path))
    assert angle == pytest.approx(-math.atan2(0.8, 0.2))
    assert (x2 - x1) * math.cos(angle) + (y2 - y1) * math.sin(angle) == pytest.approx(0, abs=0.2)


def test_xor_oscillates_at_degree_1_and_converges_at_degree_2(playground):
    playground.click_buttons("XOR", "Run to end")
    playground.expect_text(
        "#run-summary", "Oscillating after 198 updates", "From epoch 2 on", "1, 2, 3 and 4"
    )
    playground.expect_weights([-1, 0], 0)
    expect(playground.page.locator(".conflict")).to_have_count(4)
    playground.click_buttons("Try degree 2", "Run to end")
    playground.expect_text("#run-summary", "Converged")
    assert playground.get_shaded_flags() == [False, True, True, False]


def test_low_max_epochs_is_distinguished_from_inseparability(playground):
    playground.click_buttons("AND")
    playground.fill_field("Epoch cap", 4)
    playground.click_buttons("Run to end")
    playground.expect_text("#run-summary", "Oscillating", "raise the cap")


def test_play_animates_to_the_last_update_and_stops(open_page, sqlite_node):
    playground = open_page(sqlite_node.url, reduced_motion="no-preference")
    playground.click_buttons("Play")
    playground.expect_text("#run-summary", "Converged after 2 updates")
    expect(playground.get_button("Play")).to_be_disabled()


def test_updates_beyond_the_first_page_are_fetched_on_demand(playground, sqlite_node):
    xor = AND | {"y": [-1, 1, 1, -1], "max_epochs": 1000}
    *_, penultimate, _ = fetch_updates(sqlite_node, steps_after=3990, **xor)
    playground.click_buttons("XOR")
    playground.fill_field("Epoch cap", 1000)
    playground.click_buttons("Run to end", "Back")
    playground.expect_text("#explanation", "Update 3,997 of 3,998", "epoch 1,000")
    playground.expect_weights(penultimate["weights"], penultimate["bias"])


def test_the_link_and_the_curl_command_both_give_the_same_run(playground, open_page):
    playground.click_buttons("OR")
    for label, value in {"Start w₁": -1.5, "Start bias": 0.25, "Rate η": 0.1}.items():
        playground.fill_field(label, value)
    playground.page.get_by_label("A score of exactly 0").select_option("mistake")
    playground.page.get_by_label("Degree").select_option("2")
    command = playground.page.locator("#curl").text_content()
    stdout = subprocess.run(f"{command} --noproxy '*'", shell=True, capture_output=True).stdout
    model = json.loads(stdout)
    assert (model["id"], model["options"]["tie"]) == (None, "mistake")

    shared_page = open_page(playground.page.url)
    expect(shared_page.page.locator("#curl")).to_have_text(command)
    shared_page.click_buttons("Run to end")
    shared_page.expect_weights(model["weights"], model["bias"])


@pytest.mark.parametrize("fragment", ["points=%5B%5B0%2C", "points=[]&save=true"])
def test_an_invalid_link_shows_an_error(open_page, sqlite_node, fragment):
    open_page(f"{sqlite_node.url}/#{fragment}").expect_text("#error", "This link is invalid")


def test_a_validation_error_is_shown_until_the_input_is_corrected(playground):
    playground.expected_statuses = [422]
    playground.fill_field("Rate η", 0)
    playground.expect_text("#error", "learning_rate: Should be greater than 0")
    playground.fill_field("Rate η", 1)
    playground.click_buttons("Train")
    playground.expect_text("#explanation", "Update 1 of 2")
    expect(playground.page.locator("#error")).to_be_hidden()


def test_the_mouse_adds_drags_and_removes_points(playground):
    playground.click_buttons("AND")
    mouse = playground.page.mouse
    (left, bottom), (right, top) = playground.get_point_center(0), playground.get_point_center(3)
    mouse.click((left + right) / 2, top)
    assert playground.list_points()[4] == "5: red at (0.5, 1)"
    mouse.down()
    mouse.move(right, (top + bottom) / 2, steps=3)
    mouse.up()
    assert playground.list_points()[4:] == ["5: red at (1, 0.5)"]
    playground.page.get_by_text("remove", exact=True).click()
    mouse.click(left, bottom)
    playground.expect_text("#curl", '"X":[[0,1],[1,0],[1,1],[1,0.5]],"y":[-1,-1,1,1]')


def test_the_keyboard_alone_builds_and_trains_a_problem(playground):
    keyboard = playground.page.keyboard

    def click_by_keyboard(name, key="Tab"):
        for _ in range(40):
            keyboard.press(key)
            if playground.get_button(name).evaluate("button => button === document.activeElement"):
                return keyboard.press("Enter")
        pytest.fail(f"{key} never reaches {name}.")

    click_by_keyboard("Clear all")
    playground.expect_text("#explanation", "An empty plane")
    click_by_keyboard("Add", "Shift+Tab")
    for key in "1", "Tab", "2", "Tab", "ArrowDown":
        keyboard.press(key)
    assert playground.list_points() == ["1: blue at (1, 2)"]
    click_by_keyboard("Train", "Shift+Tab")
    playground.expect_weights([-0.8, -1.2], -1.5)
    expect(playground.get_button("Train")).to_be_focused()


def test_a_phone_has_no_horizontal_overflow_and_supports_touch_dragging(open_page, sqlite_node):
    size = {"width": 360, "height": 740}
    phone = open_page(sqlite_node.url, viewport=size, has_touch=True, is_mobile=True)
    phone.click_buttons("XOR")
    (x, y), (_, top) = phone.get_point_center(0), phone.get_point_center(1)
    session = phone.page.context.new_cdp_session(phone.page)
    for event_type, ys in ("touchStart", [y]), ("touchMove", [(y + top) / 2]), ("touchEnd", []):
        touches = [{"x": x, "y": y} for y in ys]
        session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": touches})
    phone.expect_text("#curl", '"X":[[0,0.5],')
    phone.page.get_by_label("Degree").select_option("3")
    phone.get_button("Run to end").tap()
    phone.expect_text("#run-summary", "Converged")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_the_service_parses_a_csv_and_its_text_is_escaped(playground):
    playground.upload_csv(f"id;{INJECTION_TEXT};b;kind\n7;0,5;1;<b>x</b>\n8;2;3,5;y\n9;4;0;z\n")
    playground.expect_text("#csv-status", "3 rows, 3 features and 3 classes")
    playground.page.locator("#csv-columns").get_by_label("Across").select_option("2")
    playground.click_buttons("Put on the plane", "Run to end")
    assert playground.list_points() == [
        "1: red at (1, 0.5)",
        "2: blue at (3.5, 2)",
        "3: blue at (0, 4)",
    ]
    playground.expect_text("#run-summary", "Converged")
    playground.expect_text("#axes", INJECTION_TEXT)
    playground.expect_text("#red-name", "<b>x</b>")
    command = playground.page.locator("#curl").text_content()
    stdout = subprocess.run(f"{command} --noproxy '*'", shell=True, capture_output=True).stdout
    assert json.loads(stdout)["feature_names"] == ["b", INJECTION_TEXT]


def test_an_invalid_csv_loads_with_the_option_that_the_error_suggests(playground):
    playground.expected_statuses = [422]
    playground.upload_csv("a,b,label\n1,2,0\n3,,1\n5,6,1\n")
    playground.expect_text("#csv-error", "missing=drop")
    playground.fill_field("How to read it", "missing=drop")
    playground.expect_text("#csv-status", "Read 2 rows", "Dropped 1 row")


def test_a_csv_over_the_point_limit_is_rejected_not_truncated(playground):
    playground.upload_csv("".join(f"{row},1,{row % 2}\n" for row in range(1001)))
    playground.expect_text("#csv-error", "1,001 rows")
