"""Changing all of a model's rows without a reset, so that its view keeps its place."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QAbstractItemModel, QModelIndex

T = TypeVar("T")


def replace_rows(
    model: QAbstractItemModel,
    old: Sequence[T],
    new: Sequence[T],
    store: Callable[[list[T]], None],
    columns: int = 1,
) -> None:
    """Rewrite the rows in place, and add or remove the difference at the end.

    `store` makes a list the model's rows. A view's selection is its owner's to clear beforehand.
    """
    shared = min(len(old), len(new))
    if len(old) > shared:
        model.beginRemoveRows(QModelIndex(), shared, len(old) - 1)
        store(list(old[:shared]))
        model.endRemoveRows()
    store(list(new[:shared]))
    if shared:
        model.dataChanged.emit(model.index(0, 0), model.index(shared - 1, columns - 1))
    if len(new) > shared:
        model.beginInsertRows(QModelIndex(), shared, len(new) - 1)
        store(list(new))
        model.endInsertRows()
