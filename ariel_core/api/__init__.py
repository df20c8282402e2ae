"""The library's functions. Each checks a user's arguments, and hands the work down.

The overloads tell a type checker which sort of space comes back. Whatever is slow to import is
imported when the function that needs it is called.
"""
