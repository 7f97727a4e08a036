"""Judging files and code from strangers, and signing what was judged. It needs the extra `evidence`."""
