"""What can be told of instructions without running them."""
