"""Bags, rows, trees and options as they are typed."""
