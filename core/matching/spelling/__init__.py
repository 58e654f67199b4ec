"""The name model: the features of two spellings, and the networks that weigh them."""
