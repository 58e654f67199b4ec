"""Starting the program, and what it does when that or anything later fails."""
