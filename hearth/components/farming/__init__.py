"""Fields, gardens, pens and sheds."""
