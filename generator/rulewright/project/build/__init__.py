"""A build, from checking to the finished site."""
