"""Chart D. Events that turn on people, patrons, the law or fights are played by those areas."""
