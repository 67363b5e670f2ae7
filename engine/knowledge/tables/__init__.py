"""Endgame tables: how each game numbers its endings, and how the search looks them up."""
