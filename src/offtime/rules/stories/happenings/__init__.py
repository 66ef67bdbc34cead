"""Open-ended events and chance meetings, played as moments."""
