"""A class of players on a site of the benchmark's own, on loopback."""
