"""Operations on a stored model and its job."""

from contextlib import suppress

from service.common import UnavailableError
from service.operations.services import Services
from service.store import ACTIVE_STATES, ModelRecord, models, runs


def wait_for_model(services: Services, record: ModelRecord, timeout: float) -> ModelRecord:
    """The record once its job has ended, or as it is after `timeout` seconds."""
    if record.state in ACTIVE_STATES and timeout:
        services.completion_poller.wait_for_job(record.id, timeout)
        record = models.find_record(services.database, record.space, record.id)
    models.wait_until_visible([record])
    return record


def delete_model(services: Services, space: str, ref: str) -> None:
    _delete_attempts(services, models.delete_model(services.database, space, ref))


def cancel_run(services: Services, space: str, ref: str) -> ModelRecord:
    record = runs.cancel_run(services.database, space, ref)
    _delete_attempts(services, record.id)
    return record


def _delete_attempts(services: Services, model_id: str) -> None:
    # The change itself is committed. If this fails, a worker deletes the attempt later.
    with suppress(UnavailableError):
        services.queue.delete_model_attempts([model_id])
