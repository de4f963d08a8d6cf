"""Download from the Hugging Face Hub or a published site. All use of the network is here.

`files` downloads the dataset. `listings` fetches what else the Hub knows, such as its rankings of
models. `published` downloads another site's copy of both. Every request goes through `transport`.
"""
