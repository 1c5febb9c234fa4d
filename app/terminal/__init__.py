"""What commands take from the terminal and print to it."""
