"""Classes: homework that a lecturer sets, and its marks."""
