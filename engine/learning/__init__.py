"""What the engine makes for itself: matches, books, tables and fitted numbers."""
