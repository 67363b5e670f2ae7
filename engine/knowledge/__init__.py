"""What the engine looks up instead of searching: books, endgame tables and fitted numbers."""
