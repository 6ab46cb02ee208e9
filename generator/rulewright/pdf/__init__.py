"""HTML into PDF: sheets, aids, cards and books."""
