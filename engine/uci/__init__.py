"""The Universal Chess Interface, by which chess GUIs and match runners drive an engine."""
