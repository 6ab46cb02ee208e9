"""Figures made from exact odds: tables, plots, charts and claims."""
