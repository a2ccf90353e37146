"""The book as files to hand out: `prlib init`, the wheel, and each set's notebooks."""
