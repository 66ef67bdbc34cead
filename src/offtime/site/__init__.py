"""The static edition: the app itself, run in the browser by Pyodide. See docs/static-edition.md."""
