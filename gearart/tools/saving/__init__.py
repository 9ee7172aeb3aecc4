"""Writing files. All go through `outputs.write`, which destroys nothing that it cannot remake."""
