"""Running untrusted code in a process that can reach nothing but its caller."""
