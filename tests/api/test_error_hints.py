"""Messages that tell the user how to proceed."""

from tests.jobs.workload import make_endless_job, submit_job
from tests.problems import AND, XOR


def test_an_error_about_a_name_mentions_its_version_in_training(node):
    submit_job(node, make_endless_job() | {"name": "slow"})
    not_found = node.http.get("/models/slow")
    node.train(**AND, name="slow")
    conflict = node.http.post("/models/slow/cancel")
    assert node.http.post("/models/slow:1/cancel").json()["state"] == "cancelled"
    for response, status in [(not_found, 404), (conflict, 409)]:
        assert response.status_code == status
        assert "slow:1 is still in training" in response.json()["detail"]


def test_standardize_is_suggested_for_large_inseparable_features(app):
    model = app.train(X=[[700], [701], [702]], y=[0, 1, 0], max_epochs=5)
    assert "Try `standardize=true`" in model["message"]
    assert "standardize" not in app.train(**XOR)["message"]


def test_a_text_column_error_names_the_label_column(app):
    table = b"species,mass,year\nadelie,3,2007\ngentoo,5,2008\n"
    detail = app.http.post("/train", files={"file": table}).json()["detail"]
    assert "The labels are taken from column 'year'" in detail


def test_an_encoding_alias_is_accepted(app):
    table = "größe,label\n1,0\n2,1\n".encode("cp1252")
    response = app.http.post("/train?encoding=CP1252", files={"file": table})
    assert response.json()["feature_names"] == ["größe"]


def test_an_invalid_object_row_gets_a_hint(app):
    model = app.train(**AND, feature_names=["a", "b"])["id"]
    for X, hint in [({"a": 1, "b": 0}, "in [ ]"), ([{"A": 1, "B": 0}], "case-sensitive")]:
        assert hint in app.http.post("/predict", json={"model": model, "X": X}).text
