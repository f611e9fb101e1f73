"""Hearing and speaking, offline. Importing this package loads none of the audio libraries."""
