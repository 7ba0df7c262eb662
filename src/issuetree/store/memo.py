"""What readers have worked out from a store, kept in this process. A key must name the revision it is good for."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from issuetree.store.database import Database

T = TypeVar("T")


class Memo:
    """Keeps the most recently used values. Threads that want the same one compute it once between them."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._stores: WeakKeyDictionary[Database, OrderedDict[Hashable, _Slot]] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def get(self, database: Database, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            slots = self._stores.setdefault(database, OrderedDict())
            if slot := slots.get(key):
                slots.move_to_end(key)
            else:
                slot = slots[key] = _Slot()
                if len(slots) > self._capacity:
                    slots.popitem(last=False)
        if not slot.filled:
            with slot.lock:
                if not slot.filled:
                    slot.value, slot.filled = compute(), True
        value: T = slot.value
        return value


class _Slot:
    __slots__ = ("filled", "lock", "value")

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.filled = False
        self.value: Any = None
