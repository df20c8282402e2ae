"""Figures published in "AriEL: Volume coding for sentence generation comparisons". Not ours."""

METRICS = ("GC", "VC", "V", "U", "BA", "GA", "PAB", "PAU")
HUMAN_METRICS = ("reconstruction", "uniqueness", "validity")
DIVERSITY_FLOOR = 0.746
PLAIN_NAMES = {
    "PAB": "reconstruction",
    "PAU": "unbiased_reconstruction",
    "GA": "grammar_accuracy",
    "BA": "bias_accuracy",
    "KL": "kl_divergence",
    "V": "validity",
    "U": "uniqueness",
    "VC": "vocabulary_coverage",
    "GC": "grammar_coverage",
}

# Percentages on the authors' toy grammar, means of five runs, in the order of METRICS.
TOY = {
    ("AriEL", 16): (100, 70.4, 97.6, 99.7, 100, 100, 100, 53.1),
    ("AE", 16): (100, 6.89, 11.5, 13.9, 89.5, 98.0, 0, 0),
    ("VAE", 16): (100, 11.5, 16.0, 24.3, 85.4, 85.1, 0, 0),
    ("Transformer", 16): (100, 70.1, 4.7, 99.1, 99.98, 99.95, 99.92, 49.0),
    ("AriEL", 512): (100, 70.2, 97.9, 99.8, 100, 100, 100, 53.2),
    ("AE", 512): (100, 39.3, 21.0, 71.8, 82.2, 86.8, 34.7, 24.4),
    ("VAE", 512): (85, 28.9, 26.5, 95.2, 73.8, 89.5, 4.3, 4.9),
    ("Transformer", 512): (100, 67.3, 17.2, 87.2, 99.99, 99.91, 99.86, 49.0),
}

# Percentages on GuessWhat?!, in the order of HUMAN_METRICS.
GUESS_WHAT = {
    ("AriEL", 16): (92.56, 57.41, 29.59),
    ("AE", 16): (11.97, 13.68, 2.67),
    ("VAE", 16): (13.15, 6.26, 1.61),
    ("Transformer", 16): (87.91, 96.75, 1.96),
}

# The decoding lab's. The perplexities are on other data than ours.
PERPLEXITY = {"softmax": 103.12, "MoS": 102.72, "KerBS": 102.17}
ORACLE = "maximum likelihood 9.40, SeqGAN 8.74, and maximum likelihood at temperature 0.4, 5.50"
