"""One BentoML worker: on the event loop, without metrics or an access log."""

import bentoml
import numpy as np
import uvicorn

from benchmarks.peers.server_setup import HOST, PORT, train_model


@bentoml.service(metrics={"enabled": False}, logging={"access": {"enabled": False}})
class PerceptronService:
    def __init__(self):
        self.estimator = train_model()

    @bentoml.api
    async def predict(self, X: np.ndarray) -> dict:
        return {"predictions": self.estimator.predict(X).tolist()}


PerceptronService.inject_config()
app = PerceptronService.to_asgi(is_main=True)
uvicorn.run(app, host=HOST, port=PORT, access_log=False, timeout_keep_alive=60)
