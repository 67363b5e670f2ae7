"""Drawing a snapshot of a search: the trace panel and its tree."""
