"""The default settlement on random areas of real saved worlds. `python -m benchmarks.saves.run --help` explains."""
