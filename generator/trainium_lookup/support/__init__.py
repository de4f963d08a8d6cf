"""What any program needs: errors, the terminal, inert text, zips, and safe swaps of folders."""
