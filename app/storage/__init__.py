"""Who a visitor is, and their models on disk."""
