"""Tests: each filters or scores a query's points."""
