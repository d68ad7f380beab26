"""Predicts with a stored model."""

from typing import NamedTuple

from service.common import Counts, Floats, Indices, Limits
from service.evaluation.metrics import compute_confusion_matrix
from service.features.labels import encode_labels
from service.learning import Model, geometry
from service.operations.services import Services
from service.store import CacheEntry, models, records, refs
from service.tables import Table

_BYTES_PER_NAME = 200
_CHARACTERS_PER_NUMBER = 25  # A long label counts toward a response's size as several numbers.


class CachedModel(NamedTuple):
    id: str
    name: str | None
    version: int | None
    model: Model


class PredictOutput(NamedTuple):
    class_indices: Indices
    scores: Floats  # Like `angles` and `distances`: rows × weight vectors.
    angles: Floats | None
    distances: Floats | None
    confusion: Counts | None


def load_model(services: Services, space: str, ref_text: str) -> CachedModel:
    def load_entry() -> CacheEntry:
        ref = refs.Ref.from_text(ref_text)
        row = models.find_serving_row(services.database, space, ref)
        model = records.decode_model(row)
        name_count = len(model.classes) + len(model.encoder.column_names or ())
        byte_count = 3 * model.weights.nbytes + _BYTES_PER_NAME * (name_count)
        return CacheEntry(
            CachedModel(row.id, row.name, row.version, model),
            refs.format_topic(space, ref.id_or_name),
            byte_count,
        )

    return services.cache.get_or_load((space, ref_text), load_entry)


def predict_table(
    model: Model, table: Table, limits: Limits, explain: bool = False
) -> PredictOutput:
    """`table` has the model's columns, in order. Its labels, if any, give a confusion matrix."""
    row_count, class_count = len(table.X), len(model.classes)
    limits.check_limit("max_request_work", row_count * model.weights.size, "/X")
    numbers_per_row = len(model.weights) + model.max_label_length // _CHARACTERS_PER_NUMBER
    limits.check_limit("max_reply_cells", row_count * numbers_per_row, "/X")
    class_indices, scores = model.predict(table.X)
    angles = distances = confusion = None
    if explain:
        limits.check_shape(row_count, model.encoder.feature_count)
        angles = geometry.compute_angles(scores, model.encoder.expand_rows(table.X), model.weights)
        distances = geometry.compute_distances(scores, model.weights)
    if table.y is not None:
        limits.check_limit("max_reply_cells", class_count**2, "/y")
        _, targets = encode_labels(table.y, row_count, model.classes, limits)
        confusion = compute_confusion_matrix(targets, class_indices, class_count)
    return PredictOutput(class_indices, scores, angles, distances, confusion)
