"""Home: what is this, and where do I start?"""
