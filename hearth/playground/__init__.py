"""The browser page: the library itself under Pyodide, with an editor and a 3D view."""
