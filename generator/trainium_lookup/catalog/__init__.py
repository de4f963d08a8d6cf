"""Work out every verdict, and everything that is derived from the results, once for all outputs.

`assemble` makes the `Catalog` that `catalog` defines. Each other module answers one question for
it, such as which row decides (`deciding`) or what to do next (`next_step`).
"""
