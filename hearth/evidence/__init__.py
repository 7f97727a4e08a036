"""Judging files from strangers, and signing what was judged. It needs the extra `evidence`."""
