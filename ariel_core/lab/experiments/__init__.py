"""The decoding lab's experiments. Each takes minutes and gives plain data, which the app stores."""
