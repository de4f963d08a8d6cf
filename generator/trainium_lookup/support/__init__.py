"""What any program needs: errors, the terminal, safe text, zips, and replacing folders safely."""
