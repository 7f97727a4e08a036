"""The kinds of roof, stair and wall finish that a program can name. A new kind is added here."""
