"""Proofs: placing and showing written answers, and the marks that a person gives them."""
