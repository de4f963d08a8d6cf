"""The former home of `recipes.steps`."""

from trainium_lookup.recipes.steps import Code, Link, Step, Steps, Words, steps_for

__all__ = ["Code", "Link", "Step", "Steps", "Words", "steps_for"]
