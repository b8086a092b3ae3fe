"""From trees and evidence to expressions."""
