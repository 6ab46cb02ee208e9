"""One renderer for each output, over the same figures."""
