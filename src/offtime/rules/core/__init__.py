"""What every rule stands on: the party, its purse and kit, the clock, worlds, the cast, threads and tasks."""
