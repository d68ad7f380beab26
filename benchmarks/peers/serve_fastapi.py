"""FastAPI tuned for speed: async handlers, orjson for requests and responses, no access log."""

import io
import sqlite3

import numpy as np
import orjson
import uvicorn
from fastapi import FastAPI, Request, Response

from benchmarks.peers.estimators import create_estimator, get_weight_vectors
from benchmarks.peers.server_setup import HOST, PORT, train_model

app = FastAPI(openapi_url=None)
model = train_model()
weights, bias = model.coef_[0], model.intercept_[0]
database = sqlite3.connect("fastapi.sqlite")
database.execute("PRAGMA journal_mode = WAL")
database.execute("PRAGMA synchronous = FULL")  # The same durability as the service.
database.execute("CREATE TABLE IF NOT EXISTS models (id INTEGER PRIMARY KEY, X, y, vectors)")


def build_response(**fields):
    body = orjson.dumps(fields, option=orjson.OPT_SERIALIZE_NUMPY)
    return Response(body, media_type="application/json")


@app.post("/unvalidated")
async def predict_with_numpy(request: Request):
    X = np.array(orjson.loads(await request.body())["X"])
    return build_response(predictions=model.classes_[(X @ weights + bias > 0).view(np.int8)])


@app.post("/predict")
async def predict(request: Request):
    """scikit-learn validates the rows, so a request schema would be redundant."""
    return build_response(
        predictions=model.predict(np.array(orjson.loads(await request.body())["X"]))
    )


@app.post("/train")
async def train(request: Request):
    body = await request.body()
    if request.headers["content-type"] == "application/json":
        fields = orjson.loads(body)
    else:
        fields = {**np.load(io.BytesIO(body)), **request.query_params}
    X, y = np.asarray(fields["X"], float), np.asarray(fields["y"])
    estimator = create_estimator({"max_epochs": int(fields["max_epochs"])}).fit(X, y)
    with database:
        cursor = database.execute(
            "INSERT INTO models (X, y, vectors) VALUES (?, ?, ?)",
            (X.data, y.data, get_weight_vectors(estimator).data),
        )
    return build_response(
        id=cursor.lastrowid, weights=estimator.coef_[0], bias=estimator.intercept_[0]
    )


@app.get("/ready")
async def check_readiness():
    return build_response()


uvicorn.run(app, host=HOST, port=PORT, access_log=False, timeout_keep_alive=60)
