"""The recorder inside a search, and what is read from it."""
