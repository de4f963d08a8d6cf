"""One module for each kind of file that a site has.

Each has a function `jobs`, which yields functions that write its files. They may run in any order,
and in either of two processes.
"""
