"""`trainium-lookup check`: the verdict for a list of models on one stack."""
