"""Year-by-year careers, with skills from the hybrid half-level system."""
