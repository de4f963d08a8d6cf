"""All the code that uses MkDocs.

MkDocs gives the shell, which is the HTML that every page has around its content. It also gives the
pages that are written in Markdown, and the static files.
"""
