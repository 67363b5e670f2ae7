"""The tables in which a search keeps what it finds, by name. Each is borrowed when needed."""

from engine.algorithms.arena import Arena, borrow

TABLE_MEGABYTES = 32


class Lessons:
    def __init__(self, megabytes: int = TABLE_MEGABYTES) -> None:
        self.table_bytes = 1 << (19 + megabytes.bit_length())  # Rounded down to a power of two.
        self._arenas: dict[str, Arena] = {}

    def table(self, name: str, size: int) -> Arena:
        """It holds whatever it last did, but a new generation has begun."""
        if name not in self._arenas:
            self._arenas[name] = borrow(size)
        return self._arenas[name]

    def totals(self, name: str, size: int) -> Arena:
        """For numbers that start at 0."""
        if name not in self._arenas:
            self.table(name, size).zero()
        return self._arenas[name]

    def age(self) -> None:
        for arena in self._arenas.values():
            arena.age()

    def release(self) -> None:
        while self._arenas:
            self._arenas.popitem()[1].release()
