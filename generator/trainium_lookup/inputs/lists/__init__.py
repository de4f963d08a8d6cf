"""Read a list of models from a plain list, a table, data or code.

Start at `reader.py`. It takes three steps:

1. It decides what kind of file it has.
2. That kind's module parses the file into *values*: pieces of text, each with the *place* where it
   stands, such as a model column or a comment. `values.py` defines both.
3. `judge.py` decides which names in those values are *entries*, the models to check. Whatever else
   could be a model is reported as *skipped*.
"""
