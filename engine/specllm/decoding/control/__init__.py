"""Measures costs and acceptance, and decides which drafts are worth making."""
