"""Running foreign code in a process that can reach nothing but its caller."""
