"""The Django app: models, and one package for each part of the site."""
