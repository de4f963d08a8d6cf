"""Model ids, and the one vocabulary of routers, providers, quantizations and tasks."""
