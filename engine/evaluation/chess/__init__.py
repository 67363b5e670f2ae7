"""The evaluation of chess: what is counted, and what each count is worth."""
