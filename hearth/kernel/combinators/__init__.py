"""Components that are made from a function or from other parts."""
