"""Exact decimal arithmetic, carried out on integers held in doubles."""
