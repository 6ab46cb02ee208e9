"""The types whose values readers see as the author wrote them."""
