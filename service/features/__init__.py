"""From a table's raw columns and labels to the features and targets that training uses."""

from service.features.dataset import Dataset
from service.features.encoder import Encoder, check_column_names
from service.features.scaler import Scaler

__all__ = ["Dataset", "Encoder", "Scaler", "check_column_names"]
