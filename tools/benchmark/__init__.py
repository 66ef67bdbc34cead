"""Times whole processes and real requests, beside the last release's. Linux or macOS."""
