"""The site: its settings, its routes and the `advsearch` command."""
