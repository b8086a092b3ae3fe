"""Scores of predicted trees and expressions."""
