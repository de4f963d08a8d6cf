"""The steps that run a result again, and its script adapted to another model."""
