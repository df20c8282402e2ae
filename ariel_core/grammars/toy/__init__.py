"""The toy language: yes/no questions about things in a house."""
