"""Playing a scene out: tasks, the law, fights, animals and healing."""
