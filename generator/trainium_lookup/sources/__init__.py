"""Get the data from where a command's options point, and make a catalog of it.

The *source* is the Hub, local files, a published site, the stored snapshot or the sample. The
*catalog* holds every model with its verdicts.
"""
