"""The model: its record, its settings, its file, and the migrations from earlier formats."""

from tsg.pipeline.model.record import Model, ModelLike, as_model, shipped_model

__all__ = ["Model", "ModelLike", "as_model", "shipped_model"]
