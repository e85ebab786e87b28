"""Measuring creatures and the base against the balance targets."""
