"""Games in and out of the site, as files, and the archive of all that a visitor has."""
