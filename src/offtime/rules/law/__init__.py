"""Police stops, charges and warrants."""
