"""What the world remembers: the cast, threads, patrons and rumours."""
