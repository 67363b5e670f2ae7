"""All that a visitor owns, as a zip file that can be imported on any site.

It holds `account.json`, and for each part a file with one row a line, as JSON. A large
one is divided into volumes, each of which is such a file.
"""
