"""General helpers: errors, the terminal, safe text, zips, and replacing folders safely."""
