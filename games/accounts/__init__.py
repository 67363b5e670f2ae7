"""Who is visiting, and the pages on which they manage an account."""
