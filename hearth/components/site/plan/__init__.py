"""Planning a settlement on paper, from measured ground alone. Positions index the arrays of `Land`."""
