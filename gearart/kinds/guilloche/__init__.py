"""Strands woven between envelopes, as by the geometric lathe that engraved banknotes."""
