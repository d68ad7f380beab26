"""KServe's REST server around scikit-learn, without gRPC, latency logs or an access log."""

import logging

from kserve import Model, ModelServer
from kserve.model_server import FASTAPI_APP_IMPORT_STRING
from kserve.protocol.rest.server import RESTServer
from kserve.utils.utils import get_predict_input, get_predict_response

from benchmarks.peers.server_setup import HOST, PORT, train_model


class PerceptronModel(Model):
    def __init__(self):
        super().__init__("model")
        self.estimator, self.ready = train_model(), True

    async def predict(self, payload, headers=None):
        predictions = self.estimator.predict(get_predict_input(payload))
        return get_predict_response(payload, predictions, self.name)


model_server = ModelServer(enable_grpc=False, enable_latency_logging=False)
model_server.register_model(PerceptronModel())
logging.disable(logging.INFO)
# `ModelServer.start` would listen on every interface.
rest_server = RESTServer(
    FASTAPI_APP_IMPORT_STRING, model_server.dataplane, model_server.model_repository_extension, PORT
)
rest_server.config.host, rest_server.config.access_log = HOST, False
rest_server.run()
