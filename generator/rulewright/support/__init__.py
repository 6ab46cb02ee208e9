"""What any program needs: problems and their places, limits, files, locks and the cache."""
