"""Mechanisms that move by Newton's laws. Everything in here is in meters, kilograms and seconds."""
