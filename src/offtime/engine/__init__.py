"""Steps, questions, dice and the agenda: a game that can stop anywhere."""
