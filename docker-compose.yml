# Postgres, the API and training workers. See docs/deploy.md.
name: perceptron

x-database: &database
  PERCEPTRON_DATABASE_URL: postgresql://perceptron@/perceptron?host=/var/run/postgresql

x-node: &node
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s # A node drains for at most 25 s.
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - socket:/var/run/postgresql
  depends_on:
    postgres:
      condition: service_healthy

services:
  # Needs no password: it has no network, and is reachable only through the socket volume.
  postgres:
    image: postgres:17
    command: [postgres, -c, listen_addresses=, -c, max_connections=200]
    network_mode: none
    restart: unless-stopped
    stop_grace_period: 30s
    shm_size: 256mb
    environment:
      POSTGRES_USER: perceptron
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # On first start, a temporary server passes pg_isready while PID 1 is the entrypoint script.
      test: grep -qx postgres /proc/1/comm && pg_isready --username=perceptron
      interval: 3s
      start_period: 60s

  api:
    <<: *node
    environment:
      <<: *database
      PERCEPTRON_TRAIN_WORKERS: 0
      # The default, one per core, would exhaust max_connections on a large host.
      PERCEPTRON_WEB_WORKERS: ${PERCEPTRON_WEB_WORKERS:-4}
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *node
    command: [worker]
    environment: *database
    healthcheck:
      # A worker serves no HTTP. It is healthy while it can connect to the job queue's database.
      test:
        - CMD
        - python
        - -c
        - import os, psycopg; psycopg.connect(os.environ['PERCEPTRON_DATABASE_URL']).close()
      interval: 30s
      timeout: 10s

volumes:
  database:
  socket:
