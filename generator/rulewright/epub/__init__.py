"""A game's rulebook as a reflowable EPUB, made from the HTML that the printed book is set from."""
