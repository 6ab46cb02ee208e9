"""Laying documents out with WeasyPrint, until they fit."""
