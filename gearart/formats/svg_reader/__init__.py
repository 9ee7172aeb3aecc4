"""Any program's SVG, as polylines in mm.

tinycss2 and cssselect2 read the CSS. svgelements, which vpype reads with, supplies transforms and
viewports. The walk and the path data are done here: its own parser takes several times as long,
expands any entity, draws symbols and markers where they are defined, and passes over broken paths
in silence.
"""
