FROM python:3.14-slim AS build
WORKDIR /src
RUN python -m venv --without-pip /opt/perceptron
COPY requirements.txt .
RUN pip --python /opt/perceptron/bin/python install --no-cache-dir --only-binary :all: -r requirements.txt
COPY pyproject.toml README.md ./
COPY migrations migrations
COPY service service
RUN pip --python /opt/perceptron/bin/python install --no-cache-dir --no-deps .

FROM python:3.14-slim
RUN useradd --uid 10001 --no-create-home perceptron \
    && install -d -o perceptron -g perceptron /data /var/cache/perceptron
COPY --from=build /opt/perceptron /opt/perceptron
ENV PATH=/opt/perceptron/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/perceptron/numba \
    MPLCONFIGDIR=/var/cache/perceptron/matplotlib \
    PERCEPTRON_BIND=0.0.0.0:8000 \
    PERCEPTRON_DATABASE_URL=sqlite:////data/perceptron.sqlite
USER 10001
WORKDIR /data
# Compiles the kernels for this CPU model and builds the font cache, to shorten startup.
RUN python -c "import matplotlib.font_manager; \
from service.server.warm_up import warm_up_kernels; warm_up_kernels()"
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=120s CMD ["python", "-c", "\
import http.client, os, sys; \
port = os.environ['PERCEPTRON_BIND'].rpartition(':')[2]; \
connection = http.client.HTTPConnection('localhost', int(port)); \
connection.request('GET', '/health/ready'); \
sys.exit(connection.getresponse().status != 200)"]
ENTRYPOINT ["perceptron"]
CMD ["serve"]
