"""MLServer's scikit-learn runtime, in one process, without gzip, metrics or an access log."""

import joblib
import uvloop
from mlserver import MLServer, ModelSettings, Settings
from mlserver.settings import ModelParameters
from mlserver_sklearn import SKLearnModel

from benchmarks.peers.server_setup import HOST, PORT, train_model


async def main():
    joblib.dump(train_model(), "model.joblib")
    settings = Settings(
        host=HOST,
        http_port=PORT,
        grpc_port=0,
        parallel_workers=0,
        gzip_enabled=False,
        metrics_endpoint=None,
        debug=False,
    )
    parameters = ModelParameters(uri="model.joblib")
    model = ModelSettings(name="model", implementation=SKLearnModel, parameters=parameters)
    await MLServer(settings).start([model])


uvloop.run(main())
