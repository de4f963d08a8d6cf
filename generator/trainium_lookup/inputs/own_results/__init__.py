"""Read and write the CSV in which a team records its own runs."""
