"""Training workers' heartbeats. They are counts, not times, so no two clocks need agree."""

from service.store.database import Database, upsert_row
from service.store.schema import workers


def record_heartbeat(database: Database, worker_id: str) -> None:
    row = {"id": worker_id, "heartbeat_count": 0}
    with database.begin_write() as connection:
        upsert_row(connection, workers, row, heartbeat_count=workers.c.heartbeat_count + 1)


def get_heartbeat_counts(database: Database) -> dict[str, int]:
    with database.begin_read() as connection:
        return dict(connection.execute(workers.select()).all())


def remove_worker(database: Database, worker_id: str) -> None:
    with database.begin_write() as connection:
        connection.execute(workers.delete().filter_by(id=worker_id))
