"""Output heads: three ways from an LSTM's hidden state to the odds of the next token.

Called on (rows, hidden), a head gives logits of shape (rows, vocabulary). Its `nats` is the summed
cross-entropy of given targets, which is cheaper than going through the logits.
"""
