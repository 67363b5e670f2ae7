"""One module for each benchmark, with a function `measure`."""
