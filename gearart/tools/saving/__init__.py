"""Writing files. All go through `Outputs.write`, which destroys nothing that it cannot remake."""
