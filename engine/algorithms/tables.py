"""The tables in which a search keeps what it finds, by name. Each is borrowed when needed."""

from engine.algorithms.buffers import TableBuffer, borrow

TABLE_MEGABYTES = 32


class SearchTables:
    def __init__(self, megabytes: int = TABLE_MEGABYTES) -> None:
        self.table_bytes = 1 << (19 + megabytes.bit_length())  # Rounded down to a power of two.
        self._buffers: dict[str, TableBuffer] = {}

    def table(self, name: str, size: int) -> TableBuffer:
        """It holds whatever it last did, but a new generation has begun."""
        if name not in self._buffers:
            self._buffers[name] = borrow(size)
        return self._buffers[name]

    def totals(self, name: str, size: int) -> TableBuffer:
        """For numbers that start at 0."""
        if name not in self._buffers:
            self.table(name, size).zero()
        return self._buffers[name]

    def age(self) -> None:
        for buffer in self._buffers.values():
            buffer.age()

    def release(self) -> None:
        while self._buffers:
            self._buffers.popitem()[1].release()
