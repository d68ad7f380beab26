"""A page object that also records the browser's requests and errors."""

from urllib.parse import urlsplit

from playwright.sync_api import expect


class PageObject:
    def __init__(self, page, url):
        self.page, self.origin = page, f"http://{urlsplit(url).netloc}/"
        self.requests, self.errors = [], []
        self.expected_statuses = []  # Chromium logs each HTTP error status as a console error.
        page.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda log: log.type == "error" and self.errors.append(log.text))
        page.goto(url)

    def list_unexpected_errors(self):
        expected = [f"status of {status} " for status in self.expected_statuses]
        urls = [request.url.removeprefix("blob:") for request in self.requests]
        external_urls = [url for url in urls if not url.startswith((self.origin, "data:"))]
        return external_urls + [
            text for text in self.errors if not any(part in text for part in expected)
        ]

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click_buttons(self, *names):
        for name in names:
            self.get_button(name).click()

    def fill_field(self, label, value):
        field = self.page.get_by_label(label)
        field.fill(str(value))
        field.press("Tab")

    def expect_text(self, selector, *texts):
        for text in texts:
            expect(self.page.locator(selector)).to_contain_text(text)

    def expect_weights(self, weights, bias):
        expected = f"w = [{', '.join(f'{weight:.7g}' for weight in weights)}] b = {bias:.7g}"
        expect(self.page.locator("#weights")).to_have_text(expected.replace("-", "−"))

    def list_points(self):
        return self.page.get_by_label("Point to edit").locator("option").all_text_contents()

    def get_point_center(self, row):
        box = self.page.locator(".point circle").nth(row).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def get_shaded_flags(self):
        return self.page.locator(".point").evaluate_all(
            """points => points.map(point => {
                const {e, f} = point.transform.baseVal[0].matrix;
                return document.getElementById("positive-region").isPointInFill(new DOMPoint(e, f));
            })"""
        )

    def upload_csv(self, text):
        self.click_buttons("Your CSV…")
        file = {"name": "rows.csv", "mimeType": "text/csv", "buffer": text.encode()}
        self.page.get_by_label("File", exact=True).set_input_files(file)
