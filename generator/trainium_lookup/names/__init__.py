"""Parse model ids, and list the words that people and tools put in and around them."""
