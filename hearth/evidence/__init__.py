"""The evidence layer: judging untrusted files and code, and signing the results. It needs the extra `evidence`."""
