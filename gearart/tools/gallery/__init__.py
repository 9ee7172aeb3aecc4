"""`gearart gallery`: prints from a folder of designs, and a page that shows them."""
