"""Restating the content of a file, from 1.13 to the latest version, in the terms of 1.21.1.

A scene is always written as 1.21.1, so the game will not upgrade what it takes from an older file. Data is therefore
rebuilt from the keys that are understood, and never copied whole. What is not understood is left out, and counted.
Nothing that runs a command is rebuilt.

The old and new forms were checked against PaperMC/DataConverter and SpyglassMC/vanilla-mcdoc.
"""
