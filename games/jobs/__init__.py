"""Running engine work in the background, and streaming it to those who watch.

A job is admitted (`admission`) to a queue in the database (`queue`), in a fair order (`shares`). A
worker (`workers`) is woken, takes the next one (`runner`) and holds it by a `lease`.
"""
