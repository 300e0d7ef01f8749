"""The exact mathematics: bags, columns, cuts and trees. No input, output or drawing."""
