"""Reading a drawing from a photograph: its ink, where figures lie, and how the camera saw them."""
