"""A catalog as a site's folder or zip, swapped in whole."""
