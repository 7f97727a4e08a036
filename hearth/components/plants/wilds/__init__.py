"""`Wilds`, and its planning of where trees and undergrowth go."""
