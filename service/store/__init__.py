"""The database schema, every query, and the per-process cache."""

from service.store.cache import Cache, CacheEntry
from service.store.database import Database, translate_outages
from service.store.records import ACTIVE_STATES, ModelMetadata, ModelRecord
from service.store.refs import Name
from service.store.runs import Attempt, Checkpoint, StaleAttemptError

__all__ = [
    "ACTIVE_STATES",
    "Attempt",
    "Cache",
    "CacheEntry",
    "Checkpoint",
    "Database",
    "ModelMetadata",
    "ModelRecord",
    "Name",
    "StaleAttemptError",
    "translate_outages",
]
