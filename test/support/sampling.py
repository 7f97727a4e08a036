import pytest


def sampled(cases, every):
    """Parameters of which one in `every` runs as a rule, and the others with `-m corpus`."""
    return [
        pytest.param(*case if isinstance(case, tuple) else [case], marks=[pytest.mark.corpus] if n % every else [])
        for n, case in enumerate(cases)
    ]
